import { engineArguments, expectText, type Options, toJson, type Workflow } from "../arguments.js";
import type { Json } from "../generated/types.js";
import { runtime } from "./module.js";

export type JsonObject = { [key: string]: Json };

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
  return JSON.parse(runtime.call((engine) => engine.coerceInputs(...engineArguments(workflow, options), inputsJson)));
}

/** A template's value: every string in it, at any depth, has its references replaced. */
export function evaluate(template: unknown, context: Context = {}): Json {
  const [templateJson, contextJson] = [toJson(template, "The template"), toJson(context, "The context")];
  return JSON.parse(runtime.call((engine) => engine.evaluate(templateJson, contextJson)));
}

/** Whether the condition of an `if` holds. */
export function evaluateCondition(condition: string, context: Context = {}): boolean {
  expectText(condition, "The condition");
  return JSON.parse(runtime.call((engine) => engine.evaluateCondition(condition, toJson(context, "The context"))));
}
