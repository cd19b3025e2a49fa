import { isInterrupted } from "@langchain/langgraph";
import type { Options, Workflow } from "../arguments.js";
import { ExecutionError } from "../errors.js";
import { fieldsOf } from "../json.js";
import { propertyOf } from "../plain-data.js";
import { Program } from "../runtime/program.js";
import { type Run, type RunResult, runInput, runResult } from "./channels.js";
import { emitGraph, type WorkflowGraph } from "./graph.js";
import { expectCallees, type Host, hostOf } from "./host.js";

export interface GraphOptions extends Options, Host {}

export interface RunOptions extends GraphOptions, Run {
  /** Cancels the run. No further tool or model is called. */
  signal?: AbortSignal | undefined;
}

/**
 * A block workflow as a `StateGraph`, with one node for each top-level block. A refused workflow throws as
 * `compile` does, and a tool or model that was not passed is a `TypeError`.
 */
export function toStateGraph(workflow: Workflow, options: GraphOptions = {}): WorkflowGraph {
  const host = hostOf(options);
  // The graph keeps the program, whose wasm memory is released when the graph is collected.
  const program = programOf(workflow, options);
  try {
    expectCallees(program.plan.steps, host);
    return emitGraph(program, host);
  } catch (error) {
    program.free();
    throw error;
  }
}

/** Validates a block workflow, and runs it once. A refused workflow calls no tool and no model. */
export async function runWorkflow(workflow: Workflow, options: RunOptions = {}): Promise<RunResult> {
  const host = hostOf(options);
  const { environment, signal } = fieldsOf(options, ["environment", "signal"], "The options");
  if (signal != null && typeof propertyOf(signal, "throwIfAborted") !== "function") {
    throw new TypeError("The signal must be an AbortSignal.");
  }
  const program = programOf(workflow, options);
  try {
    // A run may never reach a call, so it may start without a tool or model that the environment lists.
    expectCallees(program.plan.steps, host, environment);
    const graph = emitGraph(program, host).compile();
    const values = await graph.invoke(runInput(options), { signal });
    if (isInterrupted(values))
      throw new ExecutionError("The run was paused, and cannot go on. Use toStateGraph, with a checkpointer.");
    return runResult(values);
  } finally {
    program.free();
  }
}

function programOf(workflow: Workflow, options: Options): Program {
  return new Program(workflow, fieldsOf(options, ["environment", "config", "format", "file"], "The options"));
}
