import { Decoration, EditorView } from "@codemirror/view";

/** Any deeper, and little of a narrow pane would be left for the text. */
const DEEPEST = 20;

/** Wrapped lines hang under their own start, since in YAML the left edge carries meaning. */
export const hangingIndent = EditorView.decorations.of(({ state: { doc }, viewport }) => {
  const marks = [];
  for (let at = viewport.from; at <= viewport.to; ) {
    const line = doc.lineAt(at);
    const depth = Math.min(line.text.search(/[^ ]|$/), DEEPEST) + 2;
    const style = `text-indent: ${depth}ch hanging`;
    marks.push(Decoration.line({ attributes: { style } }).range(line.from));
    at = line.to + 1;
  }
  return Decoration.set(marks);
});
