import { EXAMPLE } from "./example";
import type { Texts } from "./messages";
import { loadTexts, onStoredElsewhere, setAsideUnreadable, storeTexts } from "./storage";

const STORE_AFTER_MS = 400;
const NOT_STORED = "This browser cannot keep these texts, so copy them before you leave the page.";
const STORED_ELSEWHERE = "Another tab has replaced the stored texts. These are stored again when you edit them.";

interface SheetState {
  texts: Texts;
  storageNote: string | undefined;
  /** What a reset has replaced, until the next edit. */
  beforeReset?: Texts | undefined;
}

/** What was typed. It outlives the page's components, since storage may be full or forbidden. */
export class Sheet {
  #state: SheetState = { storageNote: setAsideUnreadable(), texts: loadTexts() ?? EXAMPLE };
  #storeTimer: number | undefined;
  readonly #listeners = new Set<() => void>();

  constructor() {
    window.addEventListener("pagehide", () => this.#storeTimer !== undefined && this.#store());
    onStoredElsewhere(() => this.#publish({ storageNote: STORED_ELSEWHERE }));
  }

  state = (): SheetState => this.#state;

  subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  write(changes: Partial<Texts>): void {
    this.#publish({ texts: { ...this.#state.texts, ...changes }, beforeReset: undefined });
    window.clearTimeout(this.#storeTimer);
    this.#storeTimer = window.setTimeout(() => this.#store(), STORE_AFTER_MS);
  }

  reset(): void {
    const beforeReset = this.#state.texts;
    this.write(EXAMPLE);
    this.#publish({ beforeReset });
  }

  dismissStorageNote(): void {
    this.#publish({ storageNote: undefined });
  }

  #store(): void {
    this.#storeTimer = undefined;
    const setAside = setAsideUnreadable();
    const note = storeTexts(this.#state.texts) ? setAside : NOT_STORED;
    const isOutdated = [NOT_STORED, STORED_ELSEWHERE].includes(this.#state.storageNote ?? "");
    if (note || isOutdated) this.#publish({ storageNote: note });
  }

  #publish(changes: Partial<SheetState>): void {
    this.#state = { ...this.#state, ...changes };
    for (const listener of this.#listeners) listener();
  }
}
