// Each name holds a ":", which no node's name can, so a block may have any id.
import { Annotation } from "@langchain/langgraph";
import { parseJson } from "../exact-json.js";
import type { Json } from "../generated/types.js";
import { fieldsOf, type JsonObject, toJson } from "../json.js";
import { JsonChannel } from "./json-channel.js";

/** Holds the workflow's whole state: every `out`, and the traces. */
export const STATE_CHANNEL = "flowvet:state";
/** What the caller gave, until the next block to run takes it in. */
export const REQUEST_CHANNEL = "flowvet:request";
/** The coerced inputs and the config, kept for the later blocks and for resuming. */
export const RUN_CHANNEL = "flowvet:run";
export const OUTPUT_CHANNEL = "flowvet:output";

export interface Run {
  inputs?: object | undefined;
  /** The value of `${config}`. */
  runConfig?: object | undefined;
}

export interface RunResult {
  state: JsonObject;
  /** The document's `output`, evaluated against the final state. Null if it has none, or the run is paused. */
  output: Json;
}

/** Replaces keys one by one. Undefined removes a key, and null in place of the update removes all. */
type StateUpdate = { [key: string]: Json | undefined } | null;

export const CHANNELS = Annotation.Root({
  [STATE_CHANNEL]: new JsonChannel<JsonObject, StateUpdate>((state, updates) => updates.reduce(updated, state)),
  [REQUEST_CHANNEL]: new JsonChannel<Run | null>(latest),
  [RUN_CHANNEL]: new JsonChannel<{ inputs: JsonObject; config: object } | null>(latest),
  [OUTPUT_CHANNEL]: new JsonChannel<Json>(latest),
});

/** A channel that nothing has written yet is absent. */
export type ChannelValues = Partial<typeof CHANNELS.State>;

/** What to pass to a compiled graph's `invoke` or `stream`, to start a run. */
export function runInput(run?: Run): typeof CHANNELS.Update {
  const { inputs = {}, runConfig = {} } = fieldsOf(run, ["inputs", "runConfig"], "The run");
  // Copied now, since a checkpoint would turn what JSON cannot hold into something else before the engine saw it.
  const copy = (value: object, what: string) => parseJson(toJson(value, what)) as object;
  return { [REQUEST_CHANNEL]: { inputs: copy(inputs, "The inputs"), runConfig: copy(runConfig, "The run's config") } };
}

/** The state and the output in what `invoke` gives, or in the `values` of a snapshot. */
export function runResult(values: ChannelValues): RunResult {
  const written = fieldsOf(values, [STATE_CHANNEL, OUTPUT_CHANNEL], "The values");
  return { state: written[STATE_CHANNEL] ?? {}, output: written[OUTPUT_CHANNEL] ?? null };
}

function updated(state: JsonObject | undefined, update: StateUpdate): JsonObject {
  if (update === null) return {};
  const entries = Object.entries({ ...state, ...update });
  return Object.fromEntries(entries.filter((entry): entry is [string, Json] => entry[1] !== undefined));
}

function latest<Value>(current: Value | undefined, writes: Value[]): Value | undefined {
  return writes.length > 0 ? writes.at(-1) : current;
}
