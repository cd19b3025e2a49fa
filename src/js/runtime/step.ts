// The engine makes every decision of the validation step. This only awaits the callbacks.
import { optionTexts } from "../arguments.js";
import { expectObject, fieldsOf, messageOf } from "../json.js";
import { propertyOf } from "../plain-data.js";
import type { ValidationStep } from "../wasm/flowvet-runtime.js";
import type { WasmObject } from "../wasm-module.js";
import { ask, type Reply } from "./agent.js";
import { FINDINGS_KEYS } from "./findings.js";
import { itemsOf, lenientJson, picked } from "./lenient-json.js";
import { runtime } from "./module.js";
import type {
  AgentPayload,
  AssembledResult,
  CheckedStep,
  StepAnswer,
  StepInput,
  StepOptions,
  StepRecord,
} from "./step-types.js";

const DEFAULT_TIMEOUT_MS = 30_000;
const STEP_KEYS = ["objective", "datasets", "explanation", "outputProfile", "errors", "stepPlan", "completedSteps"];

/** The validation step ran, but its record could not be saved. `cause` is what the store threw. */
export class ResultStoreError extends Error {
  override name = "ResultStoreError";
  /** The whole answer, so that the work is not lost. */
  readonly result: CheckedStep;

  constructor(message: string, options: { cause: unknown; result: CheckedStep }) {
    super(message, { cause: options.cause });
    this.result = options.result;
  }
}

/** The answer, and what is left to do. */
interface Conclusion {
  answer: StepAnswer;
  formatting: { formatter: number; canonical: AssembledResult } | null;
  record: StepRecord | null;
}

/**
 * Checks an analysis's narrative against its findings, then formats and saves the result. It rejects with a
 * `TypeError` for wrong options or findings that cannot be read, and with a `ResultStoreError` if saving fails.
 */
export async function runValidationStep(input: StepInput, options?: StepOptions): Promise<StepAnswer> {
  const settings = checkedOptions(options);
  const { store, taskId } = settings;
  const formatters = settings.formatters ?? {};
  const profiles = Object.keys(formatters).filter((profile) => typeof propertyOf(formatters, profile) === "function");
  const { answer, formatting, record } = await conclude(input, settings, profiles);
  if (answer.skipped) return answer;

  // The engine knows the id as text, so the caller's own value is put back.
  const task = taskId == null ? {} : { taskId };
  if (formatting) {
    const formatter = formatters[profiles[formatting.formatter] ?? ""];
    const output = await outputOf(() => formatter?.({ ...formatting.canonical, ...task }));
    if (output !== undefined) answer.formattedOutput = output;
    if (output !== undefined && record) record.output.formattedOutput = output;
  }
  if (record) await save(() => store?.save({ ...record, ...task }), answer);
  return answer;
}

function checkedOptions(given: StepOptions | undefined): StepOptions {
  const options = fieldsOf(given, ["agent", "formatters", "store", "taskId", "timeoutMs", "config"], "The options");
  const { agent, formatters, store, taskId, timeoutMs } = options;
  expectObject(formatters ?? {}, "The formatters");
  if (agent != null && typeof agent !== "function") throw new TypeError("The agent must be a function.");
  if (store != null && typeof propertyOf(store, "save") !== "function")
    throw new TypeError("The store must have a save method.");
  if (store != null && (taskId == null || taskId === "")) throw new TypeError("A store needs a taskId.");
  if (taskId != null && typeof taskId !== "string" && !Number.isFinite(taskId)) {
    throw new TypeError("The taskId must be a string or a number.");
  }
  if (timeoutMs != null && !(typeof timeoutMs === "number" && timeoutMs >= 0)) {
    throw new TypeError("The timeoutMs must be a number, 0 or more.");
  }
  return options;
}

async function conclude(input: StepInput, options: StepOptions, profiles: string[]): Promise<Conclusion> {
  const { agent, store, taskId, timeoutMs, config } = options;
  const settings = optionTexts({ config });
  const json = lenientJson(dataOf(input));
  const step = runtime.hold("validation step", (engine) => new engine.ValidationStep(json, settings));
  try {
    const payload = agent && step.ask<AgentPayload | null>((step) => step.payload());
    if (agent && payload) tell(step, await ask(agent, payload, timeoutMs ?? DEFAULT_TIMEOUT_MS));
    return step.ask((step) => step.conclude(profiles, taskId?.toString(), store != null));
  } finally {
    step.free();
  }
}

function dataOf(input: StepInput): object {
  if (typeof input === "object" && input !== null) expectObject(input, "The input");
  const { datasets, errors, ...rest } = picked(input, [...FINDINGS_KEYS, ...STEP_KEYS]);
  return {
    ...rest,
    // They are only counted, and may be large.
    datasets: Array.isArray(datasets) ? Array(datasets.length) : undefined,
    // An `Error` is `{}` in JSON.
    errors: itemsOf(errors)?.map((error) => ownMessageOf(error) ?? error),
  };
}

function tell(step: WasmObject<ValidationStep>, reply: Reply): void {
  if (reply.kind === "answered") step.call((step) => step.agentAnswered(lenientJson(reply.answer)));
  else if (reply.kind === "failed") step.call((step) => step.agentFailed(messageOf(reply.error)));
  else step.call((step) => step.agentTimedOut());
}

async function outputOf(format: () => unknown): Promise<unknown> {
  try {
    return await format();
  } catch {
    return undefined;
  }
}

async function save(write: () => unknown, result: CheckedStep): Promise<void> {
  try {
    await write();
  } catch (cause) {
    const why = runtime.call((engine) => engine.mask(messageOf(cause)));
    throw new ResultStoreError(`The result could not be saved: ${why}`, { cause, result });
  }
}

function ownMessageOf(error: unknown): string | undefined {
  const message = propertyOf(error, "message");
  return typeof message === "string" ? message : undefined;
}
