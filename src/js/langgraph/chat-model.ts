// Puts the request of an `llm` block to a LangChain chat model.
import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { OutputParserException } from "@langchain/core/output_parsers";
import type { ChatGeneration, LLMResult } from "@langchain/core/outputs";
import { mergeConfigs, type RunnableConfig } from "@langchain/core/runnables";
import { ExecutionError } from "../errors.js";
import { parseJson, stringifyJson } from "../exact-json.js";
import type { Request } from "../generated/types.js";
import type { Mask } from "../runtime/program.js";
import { tuned } from "./tuning.js";

/** What an `llm` block asks. `schema` is null in text mode. */
export type ModelRequest = Omit<Extract<Request, { kind: "model" }>, "kind" | "block" | "model">;

const CODE_FENCE = /^```(?:json)?|```$/g;
const QUOTED_CHARACTERS = 200;

/** How providers say that a reply ran into its limit. */
const REASON_KEYS = ["finish_reason", "finishReason", "stop_reason", "stopReason", "done_reason"];
const AT_THE_LIMIT = /^(length|max_(output_)?tokens)$/i;

export async function askChatModel(
  given: BaseChatModel,
  { prompt, inputs, parameters, meta, schema }: ModelRequest,
  block: string,
  config: RunnableConfig,
  mask: Mask,
): Promise<unknown> {
  const model = await tuned(given, parameters, config);
  const message = Object.keys(inputs).length > 0 ? `${prompt}\n\nInputs:\n${stringifyJson(inputs)}` : prompt;
  const options = { ...config, ...parameters, metadata: { ...config.metadata, block_meta: meta } };
  if (schema === null) return (await model.invoke(message, options)).text;

  // Each provider's parser throws what it likes, so the reply's arrival tells its failure from that of the call.
  let reply: Partial<ChatGeneration> | undefined;
  const handleLLMEnd = ({ generations }: LLMResult) => {
    reply = generations[0]?.[0];
  };
  const watched = mergeConfigs(options, { callbacks: [{ handleLLMEnd, awaitHandlers: true } as object] });
  const refusal = (fault: string) => new ExecutionError(`The model's reply to block "${block}" ${fault}`);
  try {
    const answer = await askForJson(model, message, schema, watched);
    // LangChain's parsers close what a reply left open, and half a list would pass for the whole.
    if (!isCutOff(reply)) return answer;
  } catch (error) {
    config.signal?.throwIfAborted();
    const isUnparsed = reply || error instanceof SyntaxError || error instanceof OutputParserException;
    // OpenAI's client throws this one in place of the reply.
    const isAtLimit = isCutOff(reply) || Object(error).constructor?.name === "LengthFinishReasonError";
    if (!isUnparsed && !isAtLimit) throw error;
    // The parser's error quotes the reply unmasked, and so is not the cause.
    const quote = reply?.text ? ` It starts: ${JSON.stringify(mask(reply.text).slice(0, QUOTED_CHARACTERS))}` : "";
    if (!isAtLimit) throw refusal(`is not the JSON that it asks for.${quote}`);
  }
  throw refusal("was cut off at its limit of tokens. Raise max_tokens.");
}

async function askForJson(
  model: BaseChatModel,
  message: string,
  schema: NonNullable<ModelRequest["schema"]>,
  options: RunnableConfig,
): Promise<unknown> {
  // LangChain's structured output rests on tool calling. A model without that is asked in words.
  if (model.bindTools) return model.withStructuredOutput(schema).invoke(message, options);
  const instruction = `Reply with one JSON object that fits this JSON Schema, and nothing else:\n${stringifyJson(schema)}`;
  const { text } = await model.invoke(`${message}\n\n${instruction}`, options);
  return parseJson(text.trim().replace(CODE_FENCE, ""));
}

function isCutOff(reply: Partial<ChatGeneration> | undefined): boolean {
  const { additional_kwargs, response_metadata } = reply?.message ?? {};
  const facts: Record<string, unknown> = { ...reply?.generationInfo, ...additional_kwargs, ...response_metadata };
  const reasons = [...REASON_KEYS.map((key) => facts[key]), Object(facts.incomplete_details).reason];
  return reasons.some((reason) => typeof reason === "string" && AT_THE_LIMIT.test(reason));
}
