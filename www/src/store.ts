const STORE_AFTER_MS = 400;

/** State that React subscribes to, and that goes to the browser's storage soon after a change or as the page closes. */
export class Store<State> {
  #timer: number | undefined;
  readonly #listeners = new Set<() => void>();
  readonly #save: () => void;
  state: State;

  constructor(state: State, save: () => void) {
    this.state = state;
    this.#save = save;
    window.addEventListener("pagehide", () => this.#timer !== undefined && this.#saveNow());
  }

  subscribe(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  publish(changes: Partial<State>): void {
    this.state = { ...this.state, ...changes };
    for (const listener of this.#listeners) listener();
  }

  saveSoon(): void {
    this.cancelSave();
    this.#timer = window.setTimeout(() => this.#saveNow(), STORE_AFTER_MS);
  }

  cancelSave(): void {
    window.clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  #saveNow(): void {
    this.cancelSave();
    this.#save();
  }
}
