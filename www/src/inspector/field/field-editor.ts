import { acceptCompletion, autocompletion, type CompletionContext, startCompletion } from "@codemirror/autocomplete";
import { EditorState, Prec } from "@codemirror/state";
import { EditorView, keymap, type ViewUpdate } from "@codemirror/view";
import type { Edit, Issue, Json } from "flowvet";
import type { Draft } from "../../draft/draft";
import { selectSymbol, symbolReadAt } from "../../draft/symbols";
import { Outbox } from "../../editor/outbox";
import { isTyped, showText } from "../../editor/outside-changes";
import { basics, reveal, type Span } from "../../editor/setup";
import { underline } from "../../editor/underlines";
import { asOptions } from "./completions";
import { isInBraces, missingCloser, type Notation } from "./notation";
import { keysBelow, pointerOf } from "./pointers";
import { keepUnfinished, unfinishedOver } from "./unfinished";

type Words = Pick<Issue, "path" | "range">;

/** A value of the workflow, and how to change it. */
export interface Binding {
  /** Null for a field of the workflow itself. */
  step: string[] | null;
  /** As `setField` takes it. */
  field: string;
  /** What the `path` of its issues starts with. */
  pointer: string;
  value: Json | undefined;
  required: boolean;
  issues: readonly Issue[];
  edit(value: Json | undefined): Edit;
}

interface Options {
  draft: Draft;
  notation: Notation;
  binding: Binding;
  attributes: Record<string, string>;
  /** Told whether the editor holds text that is no value yet. */
  onUnfinished(isUnfinished: boolean): void;
}

/** One field in CodeMirror. */
export class FieldEditor {
  readonly #options: Options;
  readonly #view: EditorView;
  readonly #outbox: Outbox;
  #binding: Binding;
  /** The workflow's text after this editor's last edit. While it stands, what was typed is not rewritten. */
  #ownText: string | undefined;
  #textBefore = "";
  #isUnfinished = false;
  #wordAtCursor = "";

  constructor(parent: HTMLElement, options: Options) {
    const { draft, notation, binding, attributes } = options;
    this.#options = options;
    this.#binding = binding;
    this.#outbox = new Outbox(draft, () => this.#deliver());
    const unfinished = unfinishedOver(draft, binding.pointer, this.#shown(binding.value));
    this.#view = new EditorView({
      parent,
      doc: unfinished ?? this.#shown(binding.value),
      extensions: [
        autocompletion({ override: [(context) => this.#complete(context)], icons: false }),
        keymap.of([{ key: "Tab", run: acceptCompletion }]),
        notation.extensions,
        basics(draft),
        // A carriage return in the value stays, but pasting brings no new ones.
        EditorState.lineSeparator.of("\n"),
        EditorView.clipboardInputFilter.of((text) => text.replaceAll("\r\n", "\n")),
        EditorView.contentAttributes.of(attributes),
        Prec.high(keymap.of([{ key: "Mod-z", run: () => this.#dropUnfinished(), stopPropagation: true }])),
        EditorView.domEventHandlers({
          click(_event, view) {
            if (view.state.doc.length === 0) startCompletion(view);
            // The panel of a name that was clicked may have come up over it.
            else view.dispatch({ scrollIntoView: true });
          },
        }),
        EditorView.updateListener.of((update) => this.#updated(update)),
      ],
    });
    if (unfinished !== undefined) this.#setUnfinished(true);
    this.#underline();
  }

  bind(binding: Binding): void {
    const old = this.#binding;
    this.#binding = binding;
    const hasChanged = this.#shown(binding.value) !== this.#shown(old.value);
    if (hasChanged && this.#options.draft.state().text !== this.#ownText) this.#reset();
    if (binding.issues.length > 0 || old.issues.length > 0) this.#underline();
  }

  reveal(words: Words): void {
    this.#view.focus();
    reveal(this.#view, this.#find(words), "nearest");
  }

  destroy(): void {
    this.#outbox.discard();
    this.#view.destroy();
  }

  #shown(value: Json | undefined): string {
    return value === undefined ? "" : this.#options.notation.show(value);
  }

  #reset(): void {
    this.#ownText = undefined;
    this.#outbox.discard();
    this.#setUnfinished(false);
    showText(this.#view, this.#shown(this.#binding.value));
  }

  /** The draft never had such text, so its undo would take back some earlier edit. */
  #dropUnfinished(): boolean {
    if (!this.#isUnfinished) return false;
    this.#reset();
    return true;
  }

  #setUnfinished(isUnfinished: boolean): void {
    this.#isUnfinished = isUnfinished;
    const text = isUnfinished ? this.#view.state.doc.toString() : undefined;
    keepUnfinished(this.#options.draft, this.#binding.pointer, this.#shown(this.#binding.value), text);
    this.#options.onUnfinished(isUnfinished);
  }

  #updated(update: ViewUpdate): void {
    if (isTyped(update)) {
      this.#wordAtCursor = "";
      this.#outbox.post();
    } else if (update.transactions.some((transaction) => transaction.isUserEvent("select"))) {
      queueMicrotask(() => this.#selectReference());
    }
  }

  #deliver(): void {
    const [{ draft, notation }, { required, pointer, edit }] = [this.#options, this.#binding];
    const text = this.#view.state.doc.toString();
    const isEmpty = text.trim() === "";
    const value = isEmpty ? (required ? notation.empty : undefined) : notation.read(text);
    this.#setUnfinished(!isEmpty && value === undefined);
    if (this.#isUnfinished) return;
    // Each edit starts from the text as it was before the typing. Otherwise what a passing state needs, such as
    // quotes for a space at the end, would stay.
    const { text: present } = draft.state();
    if (present !== this.#ownText) this.#textBefore = present;
    const edits: Edit[] = [{ op: "replace", workflow: this.#textBefore }, edit(value)];
    if (draft.edit({ op: "batch", edits }, { burst: pointer })) this.#ownText = draft.state().text;
  }

  #find({ path, range }: Words): Span {
    return this.#options.notation.find(this.#view.state.doc.toString(), keysBelow(this.#binding.pointer, path), range);
  }

  #underline(): void {
    // The report is then of other text than the editor's; the old underlines move along with the typing.
    if (this.#outbox.isWaiting || this.#isUnfinished) return;
    const issues = this.#view.state.doc.length > 0 ? this.#binding.issues : [];
    underline(this.#view, this.#options.draft, issues, (issue) => this.#find(issue));
  }

  #complete(context: CompletionContext) {
    const [{ draft, notation }, { step, field }] = [this.#options, this.#binding];
    const spot = notation.spotAt(context.state.doc.toString(), context.pos);
    if (!spot || (notation.name === "template" && !isInBraces(spot))) return null;
    // After a space or an operator, Enter and the arrows should not be taken over by a list.
    if (!context.explicit && /[\s)\]}=<>,]$/.test(spot.text.slice(0, spot.offset))) return null;
    const cursor = { step, field: field + pointerOf(spot.keys), text: spot.text, offset: spot.offset };
    return asOptions(
      draft.ask((engine) => engine.completions(cursor)) ?? [],
      spot,
      context,
      notation.name === "template" ? missingCloser(spot) : "",
    );
  }

  #selectReference(): void {
    const [{ draft, notation }, { step, pointer }] = [this.#options, this.#binding];
    const { doc, selection } = this.#view.state;
    const spot = notation.spotAt(doc.toString(), selection.main.head);
    const mayBeReference = spot && (notation.name === "expression" || isInBraces(spot));
    const word = mayBeReference ? wordAround(spot.text, spot.offset) : "";
    if (word === this.#wordAtCursor && (word === "" || draft.state().selection.symbol)) return;
    this.#wordAtCursor = word;
    selectSymbol(draft, spot && word ? symbolReadAt(draft, step ?? [], pointer + pointerOf(spot.keys), word) : null);
  }
}

function wordAround(text: string, offset: number): string {
  const words = [...text.matchAll(/[\p{L}\p{N}_-]+/gu)];
  return words.find(({ 0: word, index }) => index <= offset && offset <= index + word.length)?.[0] ?? "";
}
