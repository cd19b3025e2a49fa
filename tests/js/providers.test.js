// The providers' own chat models, against a server on this machine that answers as their APIs do.
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { ChatAnthropic } from "@langchain/anthropic";
import { ChatGoogleGenerativeAI } from "@langchain/google-genai";
import { ChatOllama } from "@langchain/ollama";
import { ChatOpenAI } from "@langchain/openai";
import { ExecutionError, runWorkflow } from "flowvet/langgraph";
import { initChatModel } from "langchain/chat_models/universal";
import { afterAll, beforeEach, describe, expect, test, vi } from "vitest";
import { workflowOf } from "./blocks.js";

const SCHEMA = { type: "object", properties: { scores: { type: "array", items: { type: "integer" } } } };
const JSON_MODE = { output: { mode: "json", schema: { schema: SCHEMA } } };
const TUNING = { temperature: 0, max_tokens: 77 };

let requests;
let reply;
beforeEach(() => {
  requests = [];
  reply = { text: '{"scores": [4]}' };
  vi.spyOn(console, "warn").mockImplementation(() => {});
});

function answerTo(path, request, { text, isCut, isProse }) {
  const usage = { input_tokens: 1, output_tokens: 1 };
  const message = { role: "assistant", content: text };
  if (path.endsWith("/messages")) {
    const call = () => ({
      type: "tool_use",
      id: "c",
      name: request.tools[0].name,
      input: isCut ? {} : JSON.parse(text),
    });
    const content = [request.tools && !isProse ? call() : { type: "text", text }];
    return {
      id: "m",
      type: "message",
      role: "assistant",
      content,
      stop_reason: isCut ? "max_tokens" : "end_turn",
      usage,
    };
  }
  if (path.endsWith("/completions"))
    return { id: "m", choices: [{ index: 0, message, finish_reason: isCut ? "length" : "stop" }] };
  if (path.endsWith("/responses")) {
    const output = [
      { id: "o", type: "message", role: "assistant", content: [{ type: "output_text", text, annotations: [] }] },
    ];
    const ending = isCut
      ? { status: "incomplete", incomplete_details: { reason: "max_output_tokens" } }
      : { status: "completed" };
    return { id: "m", object: "response", output, usage, ...ending };
  }
  if (path.endsWith("/chat")) return { message, done: true, done_reason: isCut ? "length" : "stop" };
  return {
    candidates: [{ content: { role: "model", parts: [{ text }] }, finishReason: isCut ? "MAX_TOKENS" : "STOP" }],
  };
}

const server = createServer(async (request, response) => {
  const body = await json(request);
  requests.push(body);
  response.writeHead(reply.status ?? 200, { "content-type": "application/json" });
  response.end(
    `${JSON.stringify(reply.status ? { error: { message: "No." } } : answerTo(request.url, body, reply))}\n`,
  );
});
await once(server.listen(0, "127.0.0.1"), "listening");
afterAll(() => server.close());

const baseUrl = `http://127.0.0.1:${server.address().port}`;
const common = { apiKey: "none", maxRetries: 0, temperature: 0.9 };
const openAi = { ...common, model: "gpt-4o", maxCompletionTokens: 500, configuration: { baseURL: baseUrl } };
const anthropic = { ...common, model: "claude-sonnet-4-5", maxTokens: 500, anthropicApiUrl: baseUrl };
const flat = (body) => [body.temperature, body.max_tokens ?? body.max_output_tokens];

const PROVIDERS = [
  ["ChatOpenAI", () => new ChatOpenAI(openAi), flat],
  ["ChatOpenAI on the Responses API", () => new ChatOpenAI({ ...openAi, useResponsesApi: true }), flat],
  ["ChatAnthropic", () => new ChatAnthropic(anthropic), flat],
  ["initChatModel", () => initChatModel("gpt-4o", { ...openAi, modelProvider: "openai" }), flat],
  ["a bound model", () => new ChatAnthropic(anthropic).withConfig({ tags: ["mine"] }), flat],
  ["a model with fallbacks", () => new ChatOpenAI(openAi).withFallbacks([new ChatOpenAI(openAi)]), flat],
  [
    "ChatGoogleGenerativeAI",
    () => new ChatGoogleGenerativeAI({ ...common, model: "gemini-2.5-flash", maxOutputTokens: 500, baseUrl }),
    ({ generationConfig }) => [generationConfig.temperature, generationConfig.maxOutputTokens],
  ],
  [
    "ChatOllama",
    () => new ChatOllama({ ...common, model: "small", numPredict: 500, baseUrl }),
    ({ options }) => [options.temperature, options.num_predict],
  ],
];

async function replyOf(chat, fields) {
  const ask = { id: "ask", type: "llm", model: "chat", prompt: "Rate it.", out: "reply", ...fields };
  return (await runWorkflow(workflowOf([ask], { output: "${reply}" }), { models: { chat: await chat } })).output;
}

describe.each(PROVIDERS)("%s", (_name, create, parametersOf) => {
  test("gets a block's parameters, and keeps its own for other blocks", async () => {
    const chat = await create();

    expect(await replyOf(chat, TUNING)).toBe(reply.text);
    expect(await replyOf(chat, { ...TUNING, ...JSON_MODE })).toEqual({ scores: [4] });
    await replyOf(chat, { temperature: 0.3 });
    await replyOf(chat);

    expect(requests.map((body) => parametersOf(body).join(" "))).toEqual(["0 77", "0 77", "0.3 500", "0.9 500"]);
  });

  test.each([
    ["in prose", { text: "I would say four.", isProse: true }, /not the JSON/],
    ["cut off", { text: '{"scores": [4, 5', isCut: true }, /cut off/],
  ])("answering %s where a schema was asked is an ExecutionError", async (_how, given, message) => {
    reply = given;
    const answer = replyOf(create(), JSON_MODE);

    await expect(answer).rejects.toThrow(ExecutionError);
    await expect(answer).rejects.toThrow(message);
  });

  test("has its own errors passed through", async () => {
    reply = { status: 400 };

    expect(await replyOf(create(), JSON_MODE).then(expect.unreachable, (error) => error)).not.toBeInstanceOf(
      ExecutionError,
    );
  });
});

test("a thinking Claude, which cannot be made to call a tool, may answer in prose too", async () => {
  reply = { text: "I would say four.", isProse: true };
  const chat = new ChatAnthropic({ ...anthropic, temperature: 1, thinking: { type: "enabled", budget_tokens: 1024 } });

  await expect(replyOf(chat, JSON_MODE)).rejects.toThrow(ExecutionError);
});
