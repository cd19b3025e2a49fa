/** Keystrokes this close together in one field are undone as one. */
const BURST_MS = 1200;
const DEPTH = 200;

/** Undo and redo, as snapshots. */
export class History<Snapshot> {
  #past: Snapshot[] = [];
  #future: Snapshot[] = [];
  #burst: { name: string; at: number } | undefined;

  get canUndo(): boolean {
    return this.#past.length > 0;
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  /** Call with the state before a change. Changes of one `burst` that follow closely share an entry. */
  record(before: Snapshot, burst?: string): void {
    const now = performance.now();
    const continues = burst !== undefined && this.#burst?.name === burst && now - this.#burst.at < BURST_MS;
    if (!continues) this.#past = [...this.#past.slice(1 - DEPTH), before];
    this.#burst = burst === undefined ? undefined : { name: burst, at: now };
    this.#future = [];
  }

  undo(present: Snapshot): Snapshot | undefined {
    return this.#move(present, this.#past, this.#future);
  }

  redo(present: Snapshot): Snapshot | undefined {
    return this.#move(present, this.#future, this.#past);
  }

  #move(present: Snapshot, from: Snapshot[], to: Snapshot[]): Snapshot | undefined {
    const snapshot = from.pop();
    if (snapshot !== undefined) to.push(present);
    this.#burst = undefined;
    return snapshot;
  }
}
