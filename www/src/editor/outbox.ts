import type { Draft } from "../draft/draft";

/** Up to this length, a workflow is checked and redrawn well within a frame. */
const SMALL_TEXT = 20_000;
const PAUSE_MS = 250;

const waiting = new Set<Outbox>();

function flushAll(): void {
  for (const outbox of waiting) outbox.flush();
}

// Added on load, so that these come before the shortcuts that undo and save.
for (const type of ["pointerdown", "focusout", "drop", "beforeunload"]) window.addEventListener(type, flushAll, true);
window.addEventListener("keydown", (event) => (event.ctrlKey || event.metaKey) && flushAll(), true);

/**
 * Hands typing to the draft: at once in a small workflow, and in a large one at the next pause, or before anything
 * else can act on the draft.
 */
export class Outbox {
  readonly #draft: Draft;
  readonly #deliver: () => void;
  #timer: number | undefined;

  constructor(draft: Draft, deliver: () => void) {
    this.#draft = draft;
    this.#deliver = deliver;
  }

  get isWaiting(): boolean {
    return waiting.has(this);
  }

  post(): void {
    waiting.add(this);
    window.clearTimeout(this.#timer);
    // The draft's answer updates the editor, so it must wait until the editor's present update is over.
    if (this.#draft.state().text.length <= SMALL_TEXT) queueMicrotask(() => this.flush());
    else this.#timer = window.setTimeout(() => this.flush(), PAUSE_MS);
  }

  flush(): void {
    if (!this.isWaiting) return;
    this.discard();
    this.#deliver();
  }

  discard(): void {
    window.clearTimeout(this.#timer);
    waiting.delete(this);
  }
}
