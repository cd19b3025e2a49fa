import type { ClaimCheck, Config } from "../generated/types.js";
import type { CorrelationFindings, Findings, PatternFindings, TemporalFindings } from "./findings.js";

/** The whole analysis: its findings, and what a model wrote about them. */
export interface StepInput extends Findings {
  readonly objective?: string | null | undefined;
  /** Only counted. */
  readonly datasets?: readonly unknown[] | null | undefined;
  readonly explanation?: Explanation | null | undefined;
  /** A key of `formatters`, `"insights"` or `"markdown"`. */
  readonly outputProfile?: string | null | undefined;
  /** What went wrong in earlier steps. They are listed as issues, but do not make the result invalid. */
  readonly errors?: readonly (string | { readonly message: string })[] | null | undefined;
  /** A list without `"validation"` skips the step. */
  readonly stepPlan?: readonly string[] | null | undefined;
  readonly completedSteps?: readonly string[] | null | undefined;
}

export interface Explanation {
  readonly narrative?: string | null | undefined;
  readonly summary?: string | null | undefined;
  readonly keyPoints?: readonly string[] | null | undefined;
  readonly recommendations?: readonly string[] | null | undefined;
}

export interface StepOptions {
  /** Is asked once, if there is a claim. Its failure never fails the step. */
  agent?: Agent | undefined;
  /** By profile name. They come before the built-in ones. */
  formatters?: { readonly [profile: string]: Formatter | undefined } | undefined;
  /** Needs a `taskId`. */
  store?: ResultStore | undefined;
  taskId?: TaskId | undefined;
  /** How long to wait for the agent: 30,000 by default. */
  timeoutMs?: number | undefined;
  /** `config.claims` holds the settings of the cross-check. */
  config?: Config | undefined;
}

export type TaskId = string | number;

export interface StepValidation {
  valid: boolean;
  issues: string[];
}

/** Answers with a verdict, or with one as JSON text, fenced or not. `signal` is aborted when time is up. */
export type Agent = (
  payload: AgentPayload,
  context: { signal: AbortSignal },
) => StepValidation | string | PromiseLike<StepValidation | string>;

export interface AgentPayload {
  claims: string[];
  findings: {
    temporal?: Pick<TemporalFindings, "summary" | "stats" | "insights">;
    pattern?: PatternFindings;
    correlation?: Pick<CorrelationFindings, "pairs" | "summary">;
  };
  /** An instruction for each of the four rules. */
  rules: string[];
}

export interface AssembledResult {
  objective?: string;
  temporal?: TemporalFindings;
  pattern?: PatternFindings;
  correlation?: CorrelationFindings;
  explanation?: Explanation;
  validation: StepValidation;
  result: string;
}

/** What it returns or resolves to is the `formattedOutput`. The argument is its own copy. */
export type Formatter = (canonical: AssembledResult & { taskId?: TaskId }) => unknown;

export interface StepRecord {
  taskId: TaskId;
  /** `"workflow-result"` for the validation step. */
  stepName: string;
  /** 8 for the validation step. */
  stepOrder: number;
  output: AssembledResult & { formattedOutput?: unknown; completedSteps: string[] };
}

/** Keeps one record for each `taskId` and `stepName`. */
export interface ResultStore {
  /** May return a promise. */
  save(record: StepRecord): unknown;
}

export type StepAnswer = CheckedStep | SkippedStep;

export interface CheckedStep {
  validation: StepValidation;
  /** The narrative, or else the first summary that is not blank. */
  result: string;
  formattedOutput?: unknown;
  claimCheck: ClaimCheck;
  skipped?: undefined;
}

export interface SkippedStep {
  validation: StepValidation;
  result: string;
  formattedOutput?: undefined;
  claimCheck?: undefined;
  skipped: true;
}
