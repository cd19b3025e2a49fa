// No credential gets into a trace, an error of a run, or what the validation step hands on.
import { inspect } from "node:util";
import { FakeListChatModel } from "@langchain/core/utils/testing";
import { runWorkflow } from "flowvet/langgraph";
import { MemoryStore, runValidationStep, validateInstance } from "flowvet/runtime";
import { describe, expect, test, vi } from "vitest";
import { toolCall, workflowOf } from "./blocks.js";

const PASSWORD = "tr0ub4dor-horse";
const KEY = `sk-${"EXAMPLE0".repeat(4)}`;
const URL = `postgresql://app:${PASSWORD}@db/bees`;
const runConfig = { api_key: PASSWORD, plain: PASSWORD, login: { user: "ada", password: PASSWORD } };

function expectNoSecret(value) {
  const text = inspect(value, { depth: null });
  expect(text).not.toContain(PASSWORD);
  expect(text).not.toContain("EXAMPLE0");
}

describe("a trace", () => {
  test.each([
    ["a key", { note: KEY }],
    ["a URL's password", { address: URL }],
    ["a query's key", { address: "https://example.com/?token=${config.plain}&page=1" }],
    ["a parameter that the tool declares secret", { pin: "${config.plain}" }],
    ["a parameter with a credential's name", { headers: { "X-Api-Key": "${config.plain}" } }],
    ["a header as a pair", { headers: [{ name: "Authorization", value: "Basic ${config.plain}" }] }],
    ["what is read by a credential's name", { command: "login ${config.api_key}" }],
    ["one inside an object that is read as text", { command: "login ${config.login}" }],
  ])("masks %s, also where the result repeats it", async (_name, secrets) => {
    const environment = { tools: [{ name: "echo", secretParameters: { pin: {} } }] };
    const echo = vi.fn((given) => ({ said: Object.values(given) }));
    const workflow = workflowOf([toolCall("t", "echo", { ...secrets, query: "bees" }, "result")]);

    const { state } = await runWorkflow(workflow, { environment, tools: { echo }, runConfig });

    expectNoSecret(state._trace_t);
    expect(state._trace_t.inputs.query).toBe("bees");
    expect(JSON.stringify(echo.mock.calls[0][0])).not.toContain("*");
    expect(state.result).toEqual(echo.mock.results[0].value);
  });

  test("masks what a model repeats of its prompt, and a credential that a tool hands out", async () => {
    const ask = { id: "ask", type: "llm", model: "echo", prompt: "Use ${session.access_token}." };
    const { state } = await runWorkflow(workflowOf([toolCall("t", "login", {}, "session"), ask]), {
      tools: { login: () => ({ access_token: PASSWORD, token: "ETH", max_tokens: 5 }) },
      models: { echo: ({ prompt }) => prompt },
    });

    expectNoSecret([state._trace_t, state._trace_ask]);
    expect(state._trace_t.output).toMatchObject({ token: "ETH", max_tokens: 5 });
  });
});

describe("an error of a run", () => {
  const failureOf = (node, host) =>
    runWorkflow(workflowOf([node]), { ...host, runConfig }).then(expect.unreachable, (error) => error);
  const call = toolCall("t", "send", { password: "${config.plain}" }, "sent");

  test("masks a key of a result that breaks its contract", async () => {
    const closed = { type: "object", properties: { id: {} }, additionalProperties: false };
    const environment = { tools: [{ name: "send", outputSchema: closed }] };
    const error = await failureOf(call, { environment, tools: { send: () => ({ [PASSWORD]: 1 }) } });

    expect(error.message).toContain("breaks its contract");
    expectNoSecret([error, validateInstance({ additionalProperties: { type: "null" } }, { [KEY]: 1 })]);
  });

  test("masks a text that a tool throws", async () => {
    const { message } = await failureOf(call, { tools: { send: () => Promise.reject(`Wrong: ${PASSWORD}, ${KEY}`) } });

    expect(message).toContain("Wrong");
    expectNoSecret(message);
  });

  test("masks a reply that does not parse", async () => {
    const output = { mode: "json", schema: { schema: { type: "object" } } };
    const ask = { id: "ask", type: "llm", model: "chat", prompt: "Use ${config.api_key}.", out: "reply", output };
    const chat = new FakeListChatModel({ responses: [`${PASSWORD} is refused.`] });
    const error = await failureOf(ask, { models: { chat: Object.assign(chat, { bindTools: undefined }) } });

    expect(error.message).toContain("is refused");
    expectNoSecret(error);
  });
});

describe("the validation step", () => {
  const narrative = `Stress fell, says ${URL}.`;
  const input = {
    objective: `Query with ${KEY}`,
    series: [{ name: "stress", values: [1, 2, 3] }],
    temporal: { summary: `Server=db;Password=${PASSWORD};`, source: { password: PASSWORD } },
    explanation: { narrative, keyPoints: [`The key is ${KEY}`] },
    errors: [new Error(`Cannot reach ${URL}`), { request: { apiKey: PASSWORD } }, `X-Api-Key: ${PASSWORD}`],
  };

  test.each(["markdown", "insights", "own"])("hands on no secret, with the profile %s", async (outputProfile) => {
    const [store, agent] = [new MemoryStore(), vi.fn(() => Promise.reject(new Error(`Incorrect API key: ${KEY}`)))];
    const options = { store, taskId: "t", agent, formatters: { own: (canonical) => canonical } };

    const { result, ...answer } = await runValidationStep({ ...input, outputProfile }, options);

    const record = store.get("t", "workflow-result");
    expectNoSecret([answer, record, agent.mock.calls[0][0]]);
    expect(record.output.result).toBe(narrative.replace(PASSWORD, "*".repeat(PASSWORD.length)));
    expect(result).toBe(narrative);
  });

  test("masks why its store failed", async () => {
    const store = { save: () => Promise.reject(new Error(`Cannot reach ${URL}`)) };

    await expect(runValidationStep({}, { store, taskId: "t" })).rejects.toThrow(/app:\*+@db/);
  });
});
