import { useEffectEvent, useLayoutEffect, useRef, useState } from "react";
import type { Draft } from "../../draft/draft";
import { type Binding, FieldEditor } from "./field-editor";
import type { Notation } from "./notation";
import { useReveal } from "./useReveal";

interface Props {
  draft: Draft;
  /** The field's label has the id `${id}-label`, and its notes `${id}-notes`. */
  id: string;
  notation: Notation;
  binding: Binding;
}

export function CodeControl({ draft, id, notation, binding }: Props) {
  const parent = useRef<HTMLDivElement>(null);
  const editor = useRef<FieldEditor>(null);
  const [isUnfinished, onUnfinished] = useState(false);
  const firstBinding = useEffectEvent(() => binding);

  useLayoutEffect(() => {
    if (!parent.current) return;
    const attributes = { id, "aria-labelledby": `${id}-label`, "aria-describedby": `${id}-notes` };
    const created = new FieldEditor(parent.current, {
      draft,
      notation,
      binding: firstBinding(),
      attributes,
      onUnfinished,
    });
    editor.current = created;
    return () => created.destroy();
  }, [draft, id, notation]);
  useLayoutEffect(() => editor.current?.bind(binding), [binding]);
  useReveal(draft, binding.pointer, (words) => editor.current?.reveal(words));

  return (
    <>
      <div ref={parent} className="field-editor code" data-notation={notation.name} data-unapplied={isUnfinished} />
      <p className="field-hint" aria-live="polite">
        {isUnfinished && "This is not JSON yet, so the workflow keeps the last value that was."}
      </p>
    </>
  );
}
