import { Store } from "../store";
import { EXAMPLE } from "./example";
import type { Texts } from "./messages";
import { loadTexts, onStoredElsewhere, setAsideUnreadable, storeTexts } from "./storage";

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
  readonly #store = new Store<SheetState>({ storageNote: setAsideUnreadable(), texts: loadTexts() ?? EXAMPLE }, () =>
    this.#save(),
  );

  constructor() {
    onStoredElsewhere(() => this.#store.publish({ storageNote: STORED_ELSEWHERE }));
  }

  state = (): SheetState => this.#store.state;

  subscribe = (listener: () => void): (() => void) => this.#store.subscribe(listener);

  write(changes: Partial<Texts>): void {
    this.#store.publish({ texts: { ...this.#store.state.texts, ...changes }, beforeReset: undefined });
    this.#store.saveSoon();
  }

  reset(): void {
    const beforeReset = this.#store.state.texts;
    this.write(EXAMPLE);
    this.#store.publish({ beforeReset });
  }

  dismissStorageNote(): void {
    this.#store.publish({ storageNote: undefined });
  }

  #save(): void {
    const setAside = setAsideUnreadable();
    const note = storeTexts(this.#store.state.texts) ? setAside : NOT_STORED;
    const isOutdated = [NOT_STORED, STORED_ELSEWHERE].includes(this.#store.state.storageNote ?? "");
    if (note || isOutdated) this.#store.publish({ storageNote: note });
  }
}
