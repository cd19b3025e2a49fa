import { json } from "@codemirror/lang-json";
import { yaml } from "@codemirror/lang-yaml";
import { lintGutter } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import { type ChangeSet, Compartment } from "@codemirror/state";
import { drawSelection, EditorView, highlightActiveLineGutter, keymap, lineNumbers } from "@codemirror/view";
import type { Location } from "flowvet";
import type { Draft } from "../draft/draft";
import type { DraftState } from "../draft/state";
import { hangingIndent } from "../editor/hanging-indent";
import { Outbox } from "../editor/outbox";
import { isTyped, showText } from "../editor/outside-changes";
import { basics, reveal, type Span } from "../editor/setup";
import { underline } from "../editor/underlines";
import { fileText, isBesideGraph } from "../package/open-package";
import { asShown, withChanges } from "./line-endings";

const isJson = (text: string) => /^\s*[{[]/.test(text);

function languageOf(text: string, file: string | null) {
  if (file?.endsWith(".py")) return [];
  return isJson(text) ? json() : yaml();
}

/** The workflow's text, or that of a package's file, in step with the draft both ways. */
export class SourceEditor {
  readonly #draft: Draft;
  readonly #file: string | null;
  readonly #view: EditorView;
  readonly #outbox: Outbox;
  readonly #language = new Compartment();
  readonly #unsubscribe: () => void;
  #seen: DraftState;
  /** What has been typed since the draft last had the text. */
  #typed: ChangeSet | undefined;

  constructor(parent: HTMLElement, draft: Draft, file: string | null) {
    this.#draft = draft;
    this.#file = file;
    this.#seen = draft.state();
    const text = this.#textOf(this.#seen);
    this.#outbox = new Outbox(draft, () => this.#deliver());
    this.#view = new EditorView({
      parent,
      doc: asShown(text),
      extensions: [
        basics(draft),
        this.#language.of(languageOf(text, file)),
        hangingIndent,
        lineNumbers(),
        lintGutter(),
        search({ top: true }),
        keymap.of(searchKeymap),
        highlightActiveLineGutter(),
        // Unlike the browser's own, this selection shows while the inspector has the focus.
        drawSelection(),
        EditorView.contentAttributes.of({ "aria-label": "Workflow source" }),
        EditorView.updateListener.of((update) => {
          if (!isTyped(update)) return;
          this.#typed = this.#typed?.compose(update.changes) ?? update.changes;
          this.#outbox.post();
        }),
      ],
    });
    this.#underline();
    // Words that were chosen before this opened may have moved or been mended since.
    const { selection, report } = this.#seen;
    const location = report.issues.find((issue) => issue.location === selection.words?.location)?.location;
    if (location && this.#holds(location)) reveal(this.#view, this.#spanOf(location), "center");
    else this.#scrollToStep(selection.step);
    this.#unsubscribe = draft.subscribe(() => this.#follow(draft.state()));
  }

  destroy(): void {
    this.#unsubscribe();
    this.#outbox.discard();
    this.#view.destroy();
  }

  #deliver(): void {
    const typed = this.#typed;
    this.#typed = undefined;
    if (!typed) return;
    this.#draft.setText(withChanges(this.#textOf(this.#seen), typed), this.#file);
  }

  #textOf({ text, package: open }: DraftState): string {
    return open ? fileText(open, this.#file) : text;
  }

  /** A location that names no file is in the graph. */
  #holds({ file }: Location): boolean {
    return (file ?? this.#seen.package?.entrypoint ?? null) === this.#file;
  }

  #follow(state: DraftState): void {
    const old = this.#seen;
    this.#seen = state;
    const [text, oldText] = [this.#textOf(state), this.#textOf(old)];
    if (text !== oldText) {
      this.#outbox.discard();
      this.#typed = undefined;
      showText(this.#view, asShown(text));
      if (isJson(text) !== isJson(oldText)) {
        this.#view.dispatch({ effects: this.#language.reconfigure(languageOf(text, this.#file)) });
      }
    }
    if (text !== oldText || state.report !== old.report) this.#underline();

    const { words } = state.selection;
    if (words?.location && words !== old.selection.words && this.#holds(words.location)) {
      reveal(this.#view, this.#spanOf(words.location), "center");
      // The inspector takes the focus when it has a field for the words.
      if (!state.readable || isBesideGraph(state.package, words)) this.#view.focus();
    } else if (state.selection.step !== old.selection.step && state.text === old.text) {
      this.#scrollToStep(state.selection.step);
    }
  }

  #scrollToStep(path: readonly string[] | null): void {
    const location = path && this.#draft.ask((engine) => engine.usages({ step: [...path] }))?.definitions[0]?.location;
    if (!location || !this.#holds(location)) return;
    const [from] = this.#spanOf(location);
    reveal(this.#view, [from, from], "center");
  }

  #underline(): void {
    underline(this.#view, this.#draft, this.#seen.report.issues, ({ location }) => {
      if (!location || !this.#holds(location)) return undefined;
      // A fault of a whole step marks only its first line, which leaves the faults inside it to be seen.
      const [from, to] = this.#spanOf(location);
      return [from, Math.min(to, this.#view.state.doc.lineAt(from).to)];
    });
  }

  #spanOf({ line, column, endLine, endColumn }: Location): Span {
    const { doc } = this.#view.state;
    const offset = (line: number, column: number) =>
      line > doc.lines ? doc.length : Math.min(doc.line(line).from + column - 1, doc.line(line).to);
    return [offset(line, column), offset(endLine, endColumn)];
  }
}
