// LangChain has no call option for `temperature` and `max_tokens`: each model reads them from fields of its own.
import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import type { RunnableConfig } from "@langchain/core/runnables";
import type { ModelParameters } from "../generated/types.js";

type Fields = Record<string, unknown>;

const FIELDS_OF: Record<keyof ModelParameters, string[]> = {
  temperature: ["temperature"],
  max_tokens: ["maxTokens", "maxCompletionTokens", "maxOutputTokens", "numPredict"],
};

/** Where a model keeps those that make its requests: a binding's, one with fallbacks, and `ChatOpenAI`'s two APIs. */
const DELEGATES = ["bound", "runnable", "fallbacks", "completions", "responses"];

/** A copy of the model with the block's parameters. Runs share the model itself, so it is never changed. */
export async function tuned(
  model: BaseChatModel,
  parameters: ModelParameters,
  config: RunnableConfig,
): Promise<BaseChatModel> {
  const given = Object.entries(parameters) as [keyof ModelParameters, number][];
  const settings = Object.fromEntries(given.flatMap(([name, value]) => FIELDS_OF[name].map((key) => [key, value])));

  async function copy(original: unknown): Promise<unknown> {
    if (Array.isArray(original)) return Promise.all(original.map(copy));
    if (!isObject(original)) return original;
    // What `initChatModel` gives only stands for a model.
    if (typeof original._getModelInstance === "function") return copy(await original._getModelInstance(config));

    const changes: Fields = Object.fromEntries(Object.entries(settings).filter(([key]) => key in original));
    for (const key of DELEGATES.filter((key) => key in original)) changes[key] = await copy(original[key]);
    const { fields, client } = original;
    // `ChatOpenAI` makes a new model from these for structured output.
    if (isObject(fields)) changes.fields = { ...((await copy(fields)) as Fields), ...settings };
    if (isObject(client) && isObject(client.generationConfig)) {
      changes.client = changed(client, { generationConfig: await copy(client.generationConfig) });
    }
    return Object.keys(changes).length > 0 ? changed(original, changes) : original;
  }

  return given.length > 0 ? ((await copy(model)) as BaseChatModel) : model;
}

function changed(original: Fields, changes: Fields): Fields {
  return Object.assign(Object.create(Object.getPrototypeOf(original)), original, changes);
}

function isObject(value: unknown): value is Fields {
  return typeof value === "object" && value !== null;
}
