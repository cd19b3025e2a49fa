import { type ChangeEvent, useRef } from "react";

export function FileButton({ label, onPick }: { label: string; onPick: (file: File) => void }) {
  const picker = useRef<HTMLInputElement>(null);

  function takePicked({ target }: ChangeEvent<HTMLInputElement>) {
    const file = target.files?.[0];
    if (file) onPick(file);
    // Without this, picking the same file again would not be a change.
    target.value = "";
  }

  return (
    <>
      <input ref={picker} type="file" accept=".yaml,.yml,.json" hidden onChange={takePicked} />
      <button type="button" onClick={() => picker.current?.click()}>
        {label}
      </button>
    </>
  );
}
