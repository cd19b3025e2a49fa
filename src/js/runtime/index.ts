export * from "../common.js";
export type {
  ClaimCheck,
  ClaimExplanation,
  ClaimIssue,
  ClaimRule,
  ClaimSentence,
  ClaimSpan,
  ClaimStatus,
  InstanceError,
  InstanceReport,
  Json,
  JsonSchema,
  PairSketch,
  SeriesSketch,
  Thresholds,
} from "../generated/types.js";
export * from "./claims.js";
export { init } from "./init.js";
export * from "./schemas.js";
export * from "./values.js";
