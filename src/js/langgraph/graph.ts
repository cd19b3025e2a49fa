import { END, type LangGraphRunnableConfig, START, StateGraph } from "@langchain/langgraph";
import { ExecutionError } from "../errors.js";
import type { Call, Program } from "../runtime/program.js";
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
  return withStepLimit(graph, program.plan.steps.length + SPARE_STEPS);
}

function blockNode(program: Program, index: number, host: Host) {
  const [isFirst, isLast] = [index === 0, index === program.plan.steps.length - 1];

  return async (values: ChannelValues, config: LangGraphRunnableConfig): Promise<Update> => {
    const opening = isFirst ? openRun(program, values) : {};
    const { inputs, config: runConfig } = opening[RUN_CHANNEL] ?? values[RUN_CHANNEL] ?? { inputs: {}, config: {} };
    const context = { state: isFirst ? {} : (values[STATE_CHANNEL] ?? {}), inputs, config: runConfig };

    const written = await program.runBlock(index, context, async (call: Call) => {
      const reply = await answer(host, call, config).catch(rethrowAsObject);
      // LangGraph only stops waiting for a cancelled node. A loop in it would go on calling.
      config.signal?.throwIfAborted();
      return reply;
    });
    return {
      ...opening,
      [STATE_CHANNEL]: { ...opening[STATE_CHANNEL], ...written },
      ...(isLast && { [OUTPUT_CHANNEL]: program.output({ ...context, state: { ...context.state, ...written } }) }),
    };
  };
}

/** LangGraph sets a property on whatever a node throws, and so loses a thrown string. */
function rethrowAsObject(cause: unknown): never {
  throw typeof cause === "object" && cause !== null ? cause : new ExecutionError(String(cause), { cause });
}

/** Takes in the inputs, and clears whatever an earlier run left on the thread. */
function openRun(program: Program, values: ChannelValues): Update {
  const { inputs = {}, runConfig = {} } = values[REQUEST_CHANNEL] ?? {};
  return {
    [RUN_CHANNEL]: { inputs: program.coerceInputs(inputs), config: runConfig },
    [STATE_CHANNEL]: Object.fromEntries(Object.keys(values[STATE_CHANNEL] ?? {}).map((key) => [key, undefined])),
    [OUTPUT_CHANNEL]: null,
  };
}

/** The limit belongs to the compiled graph, and it is the user who compiles. */
function withStepLimit(graph: WorkflowGraph, recursionLimit: number): WorkflowGraph {
  const compile = graph.compile.bind(graph);
  graph.compile = (options) => compile(options).withConfig({ recursionLimit });
  return graph;
}
