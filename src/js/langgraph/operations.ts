import type { Options, Workflow } from "../arguments.js";
import { Program } from "../runtime/program.js";
import { type Run, type RunResult, runInput, runResult } from "./channels.js";
import { emitGraph, type WorkflowGraph } from "./graph.js";
import { expectCallees, type Host } from "./host.js";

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
  // The graph keeps the program, whose wasm memory is released when the graph is collected.
  const program = programOf(workflow, options);
  try {
    expectCallees(program.plan.steps, options);
    return emitGraph(program, options);
  } catch (error) {
    program.free();
    throw error;
  }
}

/** Validates a block workflow, and runs it once. A refused workflow calls no tool and no model. */
export async function runWorkflow(workflow: Workflow, options: RunOptions = {}): Promise<RunResult> {
  const program = programOf(workflow, options);
  try {
    // One run may never reach a call, so the environment's word that the host has it is enough to start.
    expectCallees(program.plan.steps, options, options.environment);
    const graph = emitGraph(program, options).compile();
    return runResult(await graph.invoke(runInput(options), { signal: options.signal }));
  } finally {
    program.free();
  }
}

function programOf(workflow: Workflow, { environment, config, format, file }: Options): Program {
  return new Program(workflow, { environment, config, format, file });
}
