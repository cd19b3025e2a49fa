import { RunnableLambda } from "@langchain/core/runnables";
import { END, type LangGraphRunnableConfig, START, StateGraph } from "@langchain/langgraph";
import { ExecutionError } from "../errors.js";
import type { Program } from "../runtime/program.js";
import {
  CHANNELS,
  type ChannelValues,
  OUTPUT_CHANNEL,
  REQUEST_CHANNEL,
  RUN_CHANNEL,
  STATE_CHANNEL,
} from "./channels.js";
import { answer, type Host } from "./host.js";

/** LangGraph's own limit, which is left for the nodes that a user adds. */
const SPARE_STEPS = 25;

type Update = typeof CHANNELS.Update;

export type WorkflowGraph = StateGraph<typeof CHANNELS, typeof CHANNELS.State, Update, string>;

export function emitGraph(program: Program, host: Host): WorkflowGraph {
  const graph: WorkflowGraph = new StateGraph(CHANNELS);
  let previous: string = START;
  for (const [index, { id }] of program.plan.steps.entries()) {
    graph.addNode(id, blockNode(program, index, host)).addEdge(previous, id);
    previous = id;
  }
  graph.addEdge(previous, END);
  return withOwnCompile(graph, program.plan.steps.length + SPARE_STEPS);
}

function blockNode(program: Program, index: number, host: Host) {
  const isLast = index === program.plan.steps.length - 1;

  return async (values: ChannelValues, config: LangGraphRunnableConfig): Promise<Update> => {
    // Any block may be the first to run, since `updateState` can stand in for those before it.
    const request = values[REQUEST_CHANNEL];
    const run = request
      ? { inputs: program.coerceInputs(request.inputs ?? {}), config: request.runConfig ?? {} }
      : (values[RUN_CHANNEL] ?? { inputs: program.coerceInputs({}), config: {} });
    const context = { state: values[STATE_CHANNEL] ?? {}, ...run };

    const written = await program.runBlock(index, context, async (call, mask) => {
      const reply = await answer(host, call, config, mask).catch((thrown) => {
        // LangGraph sets a property on whatever a node throws, and so loses a thrown string.
        const isObject = typeof thrown === "object" && thrown !== null;
        throw isObject ? thrown : new ExecutionError(mask(String(thrown)), { cause: thrown });
      });
      // LangGraph only stops waiting for a cancelled node. A loop in it would go on calling.
      config.signal?.throwIfAborted();
      return reply;
    });
    const output = isLast ? program.output({ ...context, state: { ...context.state, ...written } }) : null;
    return {
      ...(request && { [REQUEST_CHANNEL]: null, [RUN_CHANNEL]: run }),
      [STATE_CHANNEL]: written,
      ...((isLast || values[OUTPUT_CHANNEL] != null) && { [OUTPUT_CHANNEL]: output }),
    };
  };
}

/** Clears whatever an earlier run left on the thread. No block can, since a run may pause before the first has ended. */
function opened(input: Update): Update {
  const request = input[REQUEST_CHANNEL] ?? {};
  return { ...input, [REQUEST_CHANNEL]: request, [RUN_CHANNEL]: null, [STATE_CHANNEL]: null, [OUTPUT_CHANNEL]: null };
}

/** The limit of steps and the node that takes the input belong to the compiled graph, and it is the user who compiles. */
function withOwnCompile(graph: WorkflowGraph, recursionLimit: number): WorkflowGraph {
  const compile = graph.compile.bind(graph);
  graph.compile = (options) => {
    const compiled = compile(options);
    Object.assign(compiled.nodes[START] ?? {}, { bound: RunnableLambda.from(opened) });
    return compiled.withConfig({ recursionLimit });
  };
  return graph;
}
