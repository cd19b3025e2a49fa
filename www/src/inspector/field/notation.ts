import type { Extension } from "@codemirror/state";
import type { Json } from "flowvet";
import type { Span } from "../../editor/setup";

/** One string of a field's value, with the cursor in it. */
export interface Spot {
  /** From the field down to the string. */
  keys: string[];
  text: string;
  offset: number;
  /** Where an offset in `text` is in the editor. */
  inEditor(offset: number): number;
  /** Words as they must be written there. */
  spell(words: string): string;
}

/** How one sort of value is written in an editor. */
export interface Notation {
  name: string;
  extensions: Extension;
  /** Whether `show` loses nothing of the value. */
  holds(value: Json): boolean;
  show(value: Json): string;
  /** Undefined if the text is no value yet. */
  read(text: string): Json | undefined;
  /** What stands for an emptied field that must stay. */
  empty: Json | undefined;
  /** Where the value under `keys` is, or `range` within it. */
  find(text: string, keys: readonly string[], range: Span | null): Span;
  spotAt(text: string, position: number): Spot | undefined;
}

/** Whether the cursor is in the name of a placeholder, and not in the prose around it. */
export function isInBraces({ text, offset }: Spot): boolean {
  return /\{[^\s{}]*$|\{\{[^\n{}]*$/.test(text.slice(0, offset));
}

/** What the placeholder at the cursor lacks at its end. It closes as it opens, in mirror image. */
export function missingCloser({ text, offset }: Spot): string {
  const [, opener = ""] = /(\{+#?)[^\s{}]*$/.exec(text.slice(0, offset)) ?? [];
  const [, present = ""] = /^[^\s{}#]*(#?\}+)/.exec(text.slice(offset)) ?? [];
  const closer = [...opener].reverse().join("").replaceAll("{", "}");
  return closer.slice(0, Math.max(0, closer.length - present.length));
}
