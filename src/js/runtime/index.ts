export * from "../common.js";
export type {
  ClaimCell,
  ClaimCheck,
  ClaimExplanation,
  ClaimIssue,
  ClaimRule,
  ClaimSentence,
  ClaimSpan,
  ClaimStatus,
  ClaimVerdict,
  InstanceError,
  InstanceReport,
  Json,
  JsonSchema,
  PairSketch,
  SeriesSketch,
  Thresholds,
  UngroundedFigure,
} from "../generated/types.js";
export type { JsonObject } from "../json.js";
export { type ClaimOptions, type Claims, checkClaims, explainClaims, stepClaims } from "./claims.js";
export type {
  CorrelatedPair,
  CorrelationFindings,
  DetectedPattern,
  Findings,
  PatternFindings,
  Period,
  RawSeries,
  Rows,
  SeriesStats,
  Table,
  TemporalFindings,
} from "./findings.js";
export { init } from "./init.js";
export { MemoryStore } from "./memory-store.js";
export { dereference, type SchemaOptions, Validator, validateInstance } from "./schemas.js";
export { ResultStoreError, runValidationStep } from "./step.js";
export type {
  Agent,
  AgentPayload,
  AssembledResult,
  CheckedStep,
  Explanation,
  Formatter,
  ResultStore,
  SkippedStep,
  StepAnswer,
  StepInput,
  StepOptions,
  StepRecord,
  StepValidation,
  TaskId,
} from "./step-types.js";
export { type Context, coerceInputs, evaluate, evaluateCondition } from "./values.js";
