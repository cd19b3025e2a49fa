import { engineArguments, type Options, type Workflow } from "../arguments.js";
import { ExecutionError } from "../errors.js";
import type { BlocksPlan, Json, Request } from "../generated/types.js";
import { type JsonObject, toJson } from "../json.js";
import type { Program as CompiledProgram } from "../wasm/flowvet-runtime.js";
import type { WasmObject } from "../wasm-module.js";
import { runtime } from "./module.js";

/** A call that a block waits for. */
export type Call = Exclude<Request, { kind: "done" }>;

/** Stars out the credentials in a text, those that the call was given among them. */
export type Mask = (text: string) => string;

interface RunContext {
  state: JsonObject;
  inputs: JsonObject;
  config: object;
}

/** A block workflow that has passed the gate. The engine runs it; this only passes on calls and their replies. */
export class Program {
  readonly plan: BlocksPlan;
  readonly #compiled: WasmObject<CompiledProgram>;
  readonly #outputReads: string[];

  constructor(workflow: Workflow, options: Options) {
    const given = engineArguments(workflow, options);
    this.#compiled = runtime.hold("program", (engine) => new engine.Program(...given));
    this.#outputReads = this.#compiled.ask((compiled) => compiled.outputReads());
    this.plan = this.#compiled.ask((compiled) => compiled.plan());
  }

  coerceInputs(inputs: object): JsonObject {
    return this.#compiled.ask((compiled) => compiled.inputs(toJson(inputs, "The inputs")));
  }

  /** Runs one top-level block, and gives the state keys that it wrote. */
  async runBlock(
    index: number,
    context: RunContext,
    answer: (call: Call, mask: Mask) => Promise<unknown>,
  ): Promise<JsonObject> {
    const state = only(this.plan.steps[index]?.reads ?? [], context.state);
    const life = runtime.life;
    const run = runtime.hold("run", () => {
      // To start it again would repeat its calls.
      if (runtime.life !== life)
        throw new ExecutionError(`Block "${this.plan.steps[index]?.id}" was lost when the engine restarted.`);
      return this.#compiled.call((compiled) =>
        compiled.start(index, toJson({ ...context, state }, "The run's config")),
      );
    });
    const mask: Mask = (text) => run.call((run) => run.mask(text));
    try {
      for (;;) {
        const request = run.ask<Request>((run) => run.advance());
        if (request.kind === "done") return request.updates;
        const reply = toJson(await answer(request, mask), `The result of block "${request.block}"`);
        run.call((run) => run.reply(reply, new Date().toISOString()));
      }
    } finally {
      run.free();
    }
  }

  output(context: RunContext): Json {
    const state = only(this.#outputReads, context.state);
    return this.#compiled.ask((compiled) => compiled.output(toJson({ ...context, state }, "The run's config")));
  }

  free(): void {
    this.#compiled.free();
  }
}

/** So that a large state is not copied into wasm at every block. */
function only(keys: string[], state: JsonObject): JsonObject {
  return Object.fromEntries(keys.filter((key) => Object.hasOwn(state, key)).map((key) => [key, state[key] ?? null]));
}
