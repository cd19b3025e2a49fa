import { type KeyboardEvent, useId, useRef } from "react";

interface MenuItem {
  title: string;
  note: string;
  choose: () => void;
}

const KEY_STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };

/** A button that shows a list of actions. The browser closes it on Escape, or a click elsewhere. */
export function Menu({ label, items, onOpen }: { label: string; items: readonly MenuItem[]; onOpen?: () => void }) {
  const id = useId();
  const list = useRef<HTMLUListElement>(null);

  function moveFocus(event: KeyboardEvent) {
    const step = KEY_STEPS[event.key];
    if (!step || !list.current?.matches(":popover-open")) return;
    event.preventDefault();
    const buttons = [...list.current.querySelectorAll("button")];
    const index = buttons.indexOf(event.target as HTMLButtonElement);
    buttons.at(index < 0 ? Math.min(step, 0) : (index + step) % buttons.length)?.focus();
  }

  function placeUnder(button: HTMLElement) {
    const { left, bottom } = button.getBoundingClientRect();
    list.current?.style.setProperty("--left", `${left}px`);
    list.current?.style.setProperty("--top", `${bottom}px`);
  }

  return (
    <>
      <button
        type="button"
        className="menu-button"
        popoverTarget={id}
        onClick={({ currentTarget }) => {
          placeUnder(currentTarget);
          onOpen?.();
        }}
        onKeyDown={moveFocus}
      >
        {label}
      </button>
      <ul ref={list} id={id} popover="auto" className="menu-list" aria-label={label} onKeyDown={moveFocus}>
        {items.map(({ title, note, choose }) => (
          <li key={title + note}>
            <button
              type="button"
              onClick={() => {
                list.current?.hidePopover();
                choose();
              }}
            >
              <strong>{title}</strong> {note}
            </button>
          </li>
        ))}
      </ul>
    </>
  );
}
