import { fieldsOf, toJson } from "../json.js";
import type { ResultStore, StepRecord, TaskId } from "./step-types.js";

/** A store that lasts as long as the object does. */
export class MemoryStore implements ResultStore {
  readonly #records = new Map<string, StepRecord>();

  /** Replaces the record of the same task and step name, if there is one. */
  save(record: StepRecord): void {
    const { taskId, stepName } = fieldsOf(record, ["taskId", "stepName"], "The record");
    if (taskId == null || stepName == null) throw new TypeError("The record must have a taskId and a stepName.");
    this.#records.set(keyOf(taskId, stepName), record);
  }

  get(taskId: TaskId, stepName: string): StepRecord | undefined {
    return this.#records.get(keyOf(taskId, stepName));
  }
}

function keyOf(taskId: TaskId, stepName: string): string {
  return toJson({ taskId, stepName }, "The record's key", 2);
}
