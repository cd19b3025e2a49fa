import type { Draft } from "../draft/draft";

/** Up to this length, a workflow is checked and redrawn well within a frame. */
const SMALL_TEXT = 20_000;
const PAUSE_MS = 250;

/**
 * Hands typing to the draft: at once in a small workflow, and in a large one at the next pause, or before anything
 * else can act on the draft.
 */
export class Outbox {
  readonly #draft: Draft;
  readonly #deliver: () => void;
  #timer: number | undefined;
  #waiting: AbortController | undefined;

  constructor(draft: Draft, deliver: () => void) {
    this.#draft = draft;
    this.#deliver = deliver;
  }

  get isWaiting(): boolean {
    return this.#waiting !== undefined;
  }

  post(): void {
    this.#waiting ??= this.#watch();
    window.clearTimeout(this.#timer);
    // Never at once: the draft's answer updates the editor, which is still in the midst of an update.
    if (this.#draft.state().text.length <= SMALL_TEXT) queueMicrotask(this.flush);
    else this.#timer = window.setTimeout(this.flush, PAUSE_MS);
  }

  flush = (): void => {
    if (!this.isWaiting) return;
    this.discard();
    this.#deliver();
  };

  discard(): void {
    window.clearTimeout(this.#timer);
    this.#waiting?.abort();
    this.#waiting = undefined;
  }

  #watch(): AbortController {
    const controller = new AbortController();
    const options = { capture: true, signal: controller.signal };
    for (const type of ["pointerdown", "focusout", "drop", "beforeunload"]) {
      window.addEventListener(type, this.flush, options);
    }
    window.addEventListener("keydown", (event) => (event.ctrlKey || event.metaKey) && this.flush(), options);
    return controller;
  }
}
