import { history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { Annotation, type Extension } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { plainEditing } from "../editor/setup";

export type Fault = Pick<Diagnostic, "from" | "to" | "message">;

const fromOutside = Annotation.define<true>();

/** An editor with its own history. Unlike a textarea, it lays out only the text in view. */
export class TextEditor {
  readonly #view: EditorView;
  #text = "";

  constructor(parent: HTMLElement, setup: Extension, text: string, onType: (text: string) => void) {
    this.#text = text;
    this.#view = new EditorView({
      parent,
      doc: text,
      extensions: [
        plainEditing,
        history(),
        keymap.of(historyKeymap),
        setup,
        EditorView.updateListener.of(({ docChanged, transactions, state }) => {
          if (!docChanged || transactions.some((change) => change.annotation(fromOutside))) return;
          this.#text = state.doc.toString();
          onType(this.#text);
        }),
      ],
    });
  }

  show(text: string): void {
    if (text === this.#text) return;
    this.#text = text;
    this.#view.dispatch({
      changes: { from: 0, to: this.#view.state.doc.length, insert: text },
      annotations: [fromOutside.of(true), isolateHistory.of("full")],
    });
  }

  underline(faults: readonly Fault[]): void {
    const { state } = this.#view;
    const inText = faults.filter(({ to }) => to <= state.doc.length);
    this.#view.dispatch(
      setDiagnostics(
        state,
        inText.map((fault) => ({ ...fault, severity: "error" })),
      ),
    );
  }

  destroy(): void {
    this.#view.destroy();
  }
}
