export * from "../common.js";
export type {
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
} from "../generated/types.js";
export * from "./claims.js";
export type {
  CorrelatedPair,
  CorrelationFindings,
  DetectedPattern,
  Findings,
  PatternFindings,
  Period,
  RawSeries,
  SeriesStats,
  TemporalFindings,
} from "./findings.js";
export { init } from "./init.js";
export { MemoryStore } from "./memory-store.js";
export * from "./schemas.js";
export { runValidationStep } from "./step.js";
export type * from "./step-types.js";
export * from "./values.js";
