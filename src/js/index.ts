export type { CanvasEdge, CanvasFlow, CanvasNode, Describe, DescribedFlow, NodeDescription } from "./canvas.js";
export { describeFlow } from "./canvas.js";
export * from "./common.js";
export { EditError } from "./errors.js";
export type * from "./generated/types.js";
export { init } from "./init.js";
export { type Handles, LiveWorkflow } from "./live-workflow.js";
export * from "./operations.js";
// This `Report`, which has the views, takes the place of the generated one.
export type { Report, ReportData } from "./report.js";
