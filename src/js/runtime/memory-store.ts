import type { ResultStore, StepRecord, TaskId } from "./step-types.js";

/** A store that lasts as long as the object does. */
export class MemoryStore implements ResultStore {
  readonly #records = new Map<string, StepRecord>();

  /** Replaces the record of the same task and step name, if there is one. */
  save(record: StepRecord): void {
    this.#records.set(keyOf(record.taskId, record.stepName), record);
  }

  get(taskId: TaskId, stepName: string): StepRecord | undefined {
    return this.#records.get(keyOf(taskId, stepName));
  }
}

function keyOf(taskId: TaskId, stepName: string): string {
  return JSON.stringify([taskId, stepName]);
}
