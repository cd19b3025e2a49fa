import { defaultKeymap } from "@codemirror/commands";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { Draft } from "../draft/draft";

export type Span = readonly [from: number, to: number];

const colours = HighlightStyle.define([
  { tag: tags.propertyName, color: "var(--blue)" },
  { tag: [tags.string, tags.attributeValue], color: "var(--green)" },
  { tag: [tags.number, tags.bool, tags.null, tags.keyword], color: "var(--purple)" },
  { tag: [tags.labelName, tags.typeName], color: "var(--pink)" },
  { tag: [tags.separator, tags.bracket, tags.punctuation, tags.meta], color: "var(--muted)" },
  { tag: tags.comment, color: "var(--muted)", fontStyle: "italic" },
]);

/** What every editor has. Tab is left to the browser. */
export const plainEditing: Extension = [
  highlightSpecialChars(),
  syntaxHighlighting(colours),
  keymap.of(defaultKeymap),
  EditorView.lineWrapping,
  // The tab index tells checkers that a keyboard can reach the scrolling text.
  EditorView.contentAttributes.of({ tabindex: "0" }),
];

/** An editor of the workflow, which leaves undo to the draft. */
export function basics(draft: Draft): Extension {
  return [
    plainEditing,
    EditorView.domEventHandlers({
      beforeinput({ inputType }) {
        if (inputType === "historyUndo") draft.undo();
        else if (inputType === "historyRedo") draft.redo();
        return inputType.startsWith("history");
      },
    }),
  ];
}

export function reveal(view: EditorView, [from, to]: Span, y: "center" | "nearest"): void {
  view.dispatch({
    selection: { anchor: from, head: to },
    effects: EditorView.scrollIntoView(from, { y, yMargin: 48 }),
  });
}
