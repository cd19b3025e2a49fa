import type { Extension } from "@codemirror/state";
import { useEffect, useEffectEvent, useLayoutEffect, useRef } from "react";
import { type Fault, TextEditor } from "./text-editor";

interface Props {
  setup: Extension;
  text: string;
  /** Undefined while `text` is newer than its check: the old underlines then move with the edits. */
  faults: readonly Fault[] | undefined;
  onType: (text: string) => void;
}

export function TextBox({ setup, text, faults, onType }: Props) {
  const parent = useRef<HTMLDivElement>(null);
  const editor = useRef<TextEditor>(undefined);
  const typed = useEffectEvent(onType);
  const create = useEffectEvent(
    (element: HTMLElement, setup: Extension) => new TextEditor(element, setup, text, typed),
  );

  useLayoutEffect(() => {
    if (parent.current) editor.current = create(parent.current, setup);
    return () => editor.current?.destroy();
  }, [setup]);
  useLayoutEffect(() => editor.current?.show(text), [text]);
  useEffect(() => faults && editor.current?.underline(faults), [faults]);

  return <div ref={parent} className="text-box code" />;
}
