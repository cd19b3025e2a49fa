// Puts the request of an `llm` block to a LangChain chat model.
import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { OutputParserException } from "@langchain/core/output_parsers";
import type { RunnableConfig } from "@langchain/core/runnables";
import { ExecutionError } from "../errors.js";
import type { Request } from "../generated/types.js";

/** What an `llm` block asks. `schema` is null in text mode. */
export type ModelRequest = Omit<Extract<Request, { kind: "model" }>, "kind" | "block" | "model">;

const CODE_FENCE = /^```(?:json)?|```$/g;

export async function askChatModel(
  model: BaseChatModel,
  { prompt, inputs, parameters, meta, schema }: ModelRequest,
  block: string,
  config: RunnableConfig,
): Promise<unknown> {
  const message = Object.keys(inputs).length > 0 ? `${prompt}\n\nInputs:\n${JSON.stringify(inputs)}` : prompt;
  const options = { ...config, ...parameters, metadata: { ...config.metadata, block_meta: meta } };
  if (schema === null) return (await model.invoke(message, options)).text;

  try {
    // LangChain's structured output rests on tool calling. A model without that is asked in words.
    if (model.bindTools) return await model.withStructuredOutput(schema).invoke(message, options);
    const instruction = `Reply with one JSON object that fits this JSON Schema, and nothing else:\n${JSON.stringify(schema)}`;
    const { text } = await model.invoke(`${message}\n\n${instruction}`, options);
    return JSON.parse(text.trim().replace(CODE_FENCE, ""));
  } catch (cause) {
    if (!(cause instanceof SyntaxError || cause instanceof OutputParserException)) throw cause;
    throw new ExecutionError(`The model's reply to block "${block}" is not the JSON that it asks for.`, { cause });
  }
}
