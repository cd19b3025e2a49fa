export * from "../common.js";
export type { InstanceError, InstanceReport, Json, JsonSchema } from "../generated/types.js";
export { init } from "./init.js";
export * from "./schemas.js";
export * from "./values.js";
