// LangChain's own tools and chat models as the host.
import { tool } from "@langchain/core/tools";
import { FakeChatModel, FakeListChatModel } from "@langchain/core/utils/testing";
import { ExecutionError, runInput, runWorkflow, toStateGraph } from "flowvet/langgraph";
import { describe, expect, test, vi } from "vitest";
import { toolCall, workflowOf } from "./blocks.js";

const SCHEMA = { type: "object", properties: { score: { type: "integer" } }, required: ["score"] };
const JSON_MODE = { output: { mode: "json", schema: { schema: SCHEMA } } };

const asking = (fields) =>
  workflowOf([{ id: "ask", type: "llm", model: "chat", prompt: "Rate it.", out: "reply", ...fields }], {
    output: "${reply}",
  });
const replyOf = async (chat, fields) => (await runWorkflow(asking(fields), { models: { chat } })).output;
const saying = (...responses) => new FakeListChatModel({ responses });
const withoutToolCalling = (model) => Object.assign(model, { bindTools: undefined });

test("a tool gets the arguments, and its result is stored and traced", async () => {
  const double = tool(({ score }) => ({ score: score * 2 }), { name: "double", schema: SCHEMA });

  const { state } = await runWorkflow(workflowOf([toolCall("t", "double", { score: 2 }, "x")]), { tools: { double } });

  expect(state).toEqual({
    x: { score: 4 },
    _trace_t: {
      node_id: "t",
      node_type: "tool",
      inputs: { score: 2 },
      output: { score: 4 },
      output_key: "x",
      timestamp: expect.stringMatching(/^\d{4}-\d\d-\d\dT/),
    },
  });
});

test("a chat model gets the prompt, the inputs and the parameters", async () => {
  const echo = new FakeChatModel({});
  const invoke = vi.spyOn(echo, "invoke");

  const reply = await replyOf(echo, { in: { film: "Heat" }, temperature: 0.5, max_tokens: 9 });

  expect(reply).toBe('Rate it.\n\nInputs:\n{"film":"Heat"}');
  expect(invoke.mock.calls[0][1]).toMatchObject({ temperature: 0.5, max_tokens: 9 });
});

test("a chat model's tokens are streamed", async () => {
  const graph = toStateGraph(asking(), { models: { chat: saying("Good") } }).compile();
  const tokens = [];

  for await (const [message] of await graph.stream(runInput(), { streamMode: "messages" })) tokens.push(message.text);

  expect(tokens).toEqual([..."Good"]);
});

describe("in JSON mode", () => {
  test("a model's structured output is given the schema", async () => {
    const chat = saying('{"score": 4}');
    const structured = vi.spyOn(chat, "withStructuredOutput");

    expect(await replyOf(chat, JSON_MODE)).toEqual({ score: 4 });
    expect(structured).toHaveBeenCalledWith(SCHEMA);
  });

  test("a model without tool calling is asked in words, and may answer in a code fence", async () => {
    const chat = withoutToolCalling(saying('```json\n{"score": 4}\n```'));
    const invoke = vi.spyOn(chat, "invoke");

    expect(await replyOf(chat, JSON_MODE)).toEqual({ score: 4 });
    expect(invoke.mock.calls[0][0]).toContain(JSON.stringify(SCHEMA));
  });

  test.each([
    ["is no JSON", "Four.", /not the JSON/],
    ["is no object", "[4]", /not an object/],
    ["breaks the contract", '{"score": "4"}', /\$\.score/],
  ])("a reply that %s is an ExecutionError", async (_name, text, message) => {
    for (const chat of [saying(text), withoutToolCalling(saying(text))]) {
      const reply = replyOf(chat, JSON_MODE);
      await expect(reply).rejects.toThrow(ExecutionError);
      await expect(reply).rejects.toThrow(message);
    }
  });

  test("the model's own error passes through", async () => {
    const [chat, failure] = [saying(), new Error("Over the quota.")];
    vi.spyOn(chat, "invoke").mockRejectedValue(failure);

    await expect(replyOf(chat, JSON_MODE)).rejects.toBe(failure);
  });
});
