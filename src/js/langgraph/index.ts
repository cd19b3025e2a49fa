export * from "../common.js";
export { init } from "../runtime/init.js";
export { type Run, type RunResult, runInput, runResult, STATE_CHANNEL } from "./channels.js";
export type { WorkflowGraph } from "./graph.js";
export type { Host, HostModel, HostTool, ModelRequest } from "./host.js";
export { type GraphOptions, type RunOptions, runWorkflow, toStateGraph } from "./operations.js";
