import { type OptionTexts, toBytes } from "./arguments.js";
import type { Edit } from "./generated/types.js";
import type { Live } from "./wasm/flowvet.js";

/** Past either limit, the whole text is copied again. Copying it after every edit would cost more than most edits. */
const MOST_EDITS = 500;
const MOST_CHARACTERS = 1 << 22;

/** What it takes to open a live workflow again as it stands, after the engine has had to restart. */
export class LiveHistory {
  readonly #settings: OptionTexts;
  #text: string;
  /** The last edit that set one. */
  #environment: string[] = [];
  #edits: string[] = [];
  #characters = 0;

  constructor(text: string, settings: OptionTexts) {
    this.#text = text;
    this.#settings = settings;
  }

  open(Class: typeof Live): Live {
    const live = new Class(toBytes(this.#text), this.#settings);
    for (const edit of [...this.#environment, ...this.#edits]) live.edit(edit);
    return live;
  }

  /** Notes an edit, as JSON, that `live` has just made. */
  add(edit: string, live: Live): void {
    const environment = edit.includes('"setEnvironment"') ? environmentEdits(JSON.parse(edit)).at(-1) : undefined;
    this.#edits.push(edit);
    this.#characters += edit.length;
    if (environment) this.#environment = [JSON.stringify(environment)];
    if (environment || this.#edits.length > MOST_EDITS || this.#characters > MOST_CHARACTERS) this.startAt(live.text());
  }

  startAt(text: string): void {
    this.#text = text;
    this.#edits = [];
    this.#characters = 0;
  }
}

function environmentEdits(edit: Edit): Edit[] {
  if (edit.op === "batch") return edit.edits.flatMap(environmentEdits);
  return edit.op === "setEnvironment" ? [edit] : [];
}
