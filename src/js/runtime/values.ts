import { engineArguments, type Options, textOf, type Workflow } from "../arguments.js";
import type { Json } from "../generated/types.js";
import { type JsonObject, toJson } from "../json.js";
import { runtime } from "./module.js";

/** What references can name. A root is looked up in `locals`, then `state`, then as `inputs`, then in `config`. */
export interface Context {
  state?: object | undefined;
  inputs?: object | undefined;
  /** The variables of the enclosing loops. */
  locals?: object | undefined;
  config?: object | undefined;
}

/** The inputs as a run gets them, with defaults applied. One `WorkflowCompilerError` names all their faults. */
export function coerceInputs(workflow: Workflow, inputs: unknown = {}, options?: Options): JsonObject {
  const inputsJson = toJson(inputs, "The inputs");
  return runtime.ask((engine) => engine.coerceInputs(...engineArguments(workflow, options), inputsJson));
}

/** A template's value: every string in it, at any depth, has its references replaced. */
export function evaluate(template: unknown, context: Context = {}): Json {
  return runtime.ask((engine) => engine.evaluate(toJson(template, "The template"), contextJson(context)));
}

/** Whether the condition of an `if` holds. */
export function evaluateCondition(condition: string, context: Context = {}): boolean {
  return runtime.ask((engine) => engine.evaluateCondition(textOf(condition, "The condition"), contextJson(context)));
}

function contextJson(context: Context): string {
  return toJson(context, "The context", 2);
}
