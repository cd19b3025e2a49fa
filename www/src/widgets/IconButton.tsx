import type { ComponentProps } from "react";

const ICONS = {
  undo: "M5.5 2.5 2 6l3.5 3.5M2 6h8a3.75 3.75 0 0 1 0 7.5H7",
  redo: "M10.5 2.5 14 6l-3.5 3.5M14 6H6a3.75 3.75 0 0 0 0 7.5h3",
  moon: "M14 9.5A6.2 6.2 0 1 1 6.5 2 5.2 5.2 0 0 0 14 9.5z",
};

interface Props extends ComponentProps<"button"> {
  icon: keyof typeof ICONS;
  label: string;
}

export function IconButton({ icon, label, ...rest }: Props) {
  return (
    <button type="button" data-repeats aria-label={label} title={label} {...rest}>
      <svg className="icon" viewBox="0 0 16 16" aria-hidden="true">
        <path d={ICONS[icon]} />
      </svg>
    </button>
  );
}
