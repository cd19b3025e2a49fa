import { engineArguments, type Options, toJson, type Workflow } from "../arguments.js";
import type { BlocksPlan, Json, Request } from "../generated/types.js";
import type { Program as CompiledProgram } from "../wasm/flowvet-runtime.js";
import { wellFormed } from "./lenient-json.js";
import { runtime } from "./module.js";
import type { JsonObject } from "./values.js";

/** A call that a block waits for. */
export type Call = Exclude<Request, { kind: "done" }>;

export interface RunContext {
  state: JsonObject;
  inputs: JsonObject;
  config: object;
}

/** A block workflow that has passed the gate. The engine runs it; this only carries calls and their replies. */
export class Program {
  readonly plan: BlocksPlan;
  readonly #compiled: CompiledProgram;

  constructor(workflow: Workflow, options: Options) {
    this.#compiled = runtime.call((engine) => new engine.Program(...engineArguments(workflow, options)));
    this.plan = JSON.parse(runtime.call(() => this.#compiled.plan()));
  }

  coerceInputs(inputs: object): JsonObject {
    return JSON.parse(runtime.call(() => this.#compiled.inputs(toJson(inputs, "The inputs"))));
  }

  /** Runs one top-level block, and gives the state keys that it wrote. */
  async runBlock(index: number, context: RunContext, answer: (call: Call) => Promise<unknown>): Promise<JsonObject> {
    const state = only(this.plan.steps[index]?.reads ?? [], context.state);
    const run = runtime.call(() => this.#compiled.start(index, toJson({ ...context, state }, "The run's config")));
    try {
      for (;;) {
        const request: Request = JSON.parse(runtime.call(() => run.advance()));
        if (request.kind === "done") return request.updates;
        const reply = toJson(await answer(request), `The result of block "${request.block}"`);
        runtime.call(() => run.reply(wellFormed(reply), new Date().toISOString()));
      }
    } finally {
      run.free();
    }
  }

  output(context: RunContext): Json {
    return JSON.parse(runtime.call(() => this.#compiled.output(toJson(context, "The run's config"))));
  }

  free(): void {
    this.#compiled.free();
  }
}

/** So that a large state is not copied into wasm at every block. */
function only(keys: string[], state: JsonObject): JsonObject {
  return Object.fromEntries(keys.filter((key) => Object.hasOwn(state, key)).map((key) => [key, state[key] ?? null]));
}
