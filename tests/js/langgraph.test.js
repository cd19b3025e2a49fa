import { Command, interrupt, MemorySaver, NodeInterrupt, StateGraph } from "@langchain/langgraph";
import { runInput, runResult, runWorkflow, STATE_CHANNEL, toStateGraph } from "flowvet/langgraph";
import { describe, expect, test, vi } from "vitest";
import { outputOf } from "../../pkg-scripts/shell.mjs";
import { task, toolCall, workflowOf } from "./blocks.js";

const THREAD = { configurable: { thread_id: "one" } };
const TWO_CALLS = workflowOf(
  [toolCall("first", "fetch", {}, "page"), toolCall("second", "send", { page: "${page}", to: "${inputs.to}" }, "sent")],
  { inputs: { to: { type: "string" } }, output: "${sent}" },
);
const loopOf = (...body) => [
  task("list", [1, 2, 3], "numbers"),
  { id: "each", type: "for_each", items: "${numbers}", body },
];
const withMemory = (graph, options) => graph.compile({ checkpointer: new MemorySaver(), ...options });

describe("the graph", () => {
  test("is a StateGraph that chains the top-level blocks", () => {
    const graph = toStateGraph(workflowOf(loopOf(task("inner", "${item}", "last"))));

    expect(graph).toBeInstanceOf(StateGraph);
    expect([...graph.edges].map((edge) => edge.join(" "))).toEqual(["__start__ list", "list each", "each __end__"]);
  });

  test("lets an id be the name of a result, or of a part of the run", async () => {
    const names = ["state", "inputs", "output", "config"];
    const { state } = await runWorkflow(workflowOf(names.map((id) => task(id, id, "state"))));

    expect(state).toEqual({ state: "config" });
  });

  test("streams what each block wrote", async () => {
    const graph = toStateGraph(workflowOf([task("a", 1, "x"), task("b", ["${x}"], "y")])).compile();
    const written = [];

    for await (const chunk of await graph.stream(runInput())) {
      for (const [id, update] of Object.entries(chunk)) written.push([id, update[STATE_CHANNEL]]);
    }

    expect(written).toStrictEqual([
      ["a", { x: 1 }],
      ["b", { y: [1] }],
    ]);
  });

  test("runs 200 blocks, with or without a checkpointer", async () => {
    const nodes = Array.from({ length: 200 }, (_, i) => task(`t${i}`, i ? `\${v${i - 1}}.` : ".", `v${i}`));
    const workflow = workflowOf(nodes, { output: "${v199}" });

    expect((await runWorkflow(workflow)).output).toBe(".".repeat(200));
    expect(runResult(await withMemory(toStateGraph(workflow)).invoke(runInput(), THREAD)).output).toHaveLength(200);
  });
});

describe("nothing is called", () => {
  test.each([
    ["for a refused workflow", { ...TWO_CALLS, output: "${snet}" }, {}, "ValidationPhaseError"],
    ["for bad inputs", TWO_CALLS, { inputs: { to: [] } }, "WorkflowCompilerError"],
    ["for a graph workflow", { name: "g", nodes: [{ id: "a", goal: "Write." }], outputs: ["a"] }, {}, "TypeError"],
  ])("%s", async (_name, workflow, options, errorName) => {
    const call = vi.fn();

    const run = runWorkflow(workflow, { inputs: { to: "Ada" }, tools: { fetch: call, send: call }, ...options });

    await expect(run).rejects.toHaveProperty("name", errorName);
    expect(call).not.toHaveBeenCalled();
  });

  test("when a tool or model was not passed, and each of them is named", async () => {
    const ask = { id: "ask", type: "llm", model: "small", prompt: "Say ${item}." };
    const workflow = workflowOf([
      toolCall("first", "fetch", {}, "page"),
      ...loopOf(toolCall("t", "toString", {}), ask),
    ]);
    const tools = { fetch: vi.fn() };
    const environment = { tools: [{ name: "fetch" }, { name: "toString" }], models: ["small"] };
    const names = /the tool "toString", the model "small"/;

    expect(() => toStateGraph(workflow, { tools, environment })).toThrow(names);
    await expect(runWorkflow(workflow, { tools })).rejects.toThrow(names);
    expect(tools.fetch).not.toHaveBeenCalled();
  });

  test("after a run is cancelled, even inside a loop", async () => {
    const controller = new AbortController();
    const send = vi.fn(() => controller.abort());

    const run = runWorkflow(workflowOf(loopOf(toolCall("t", "send", {}, "sent"))), {
      tools: { send },
      signal: controller.signal,
    });

    await expect(run).rejects.toThrow(/abort/i);
    await new Promise((resolve) => setImmediate(resolve));
    expect(send).toHaveBeenCalledOnce();
  });
});

test("a tool that the environment lists, but that was not passed, fails the run that reaches it", async () => {
  const environment = { tools: [{ name: "fetch" }, { name: "send" }] };

  const run = runWorkflow(TWO_CALLS, { environment, inputs: { to: "Ada" }, tools: { fetch: () => "text" } });

  await expect(run).rejects.toMatchObject({ name: "ExecutionError", message: expect.stringContaining('"send"') });
});

test("a tool's error passes through", async () => {
  const failure = new RangeError("No such page.");
  const fetch = () => Promise.reject(failure);

  await expect(runWorkflow(TWO_CALLS, { inputs: { to: "Ada" }, tools: { fetch, send: fetch } })).rejects.toBe(failure);
});

test("a string that a tool throws is kept, as the cause of an ExecutionError", async () => {
  const run = runWorkflow(workflowOf([toolCall("t", "fetch", {}, "page")]), {
    tools: { fetch: () => Promise.reject("Offline.") },
  });

  await expect(run).rejects.toMatchObject({ name: "ExecutionError", message: "Offline.", cause: "Offline." });
});

test("half an emoji in a result is replaced, and the run goes on", async () => {
  const fetch = () => "\\ud83d 😀 😀".slice(0, -1);

  const { state } = await runWorkflow(workflowOf([toolCall("t", "fetch", {}, "page")]), { tools: { fetch } });

  expect(state.page).toBe("\\ud83d 😀 \ufffd");
});

describe("with a checkpointer", () => {
  const input = runInput({ inputs: { to: "Ada" } });

  test("a failed run resumes at the block that failed", async () => {
    const fetch = vi.fn(() => "text");
    const send = vi.fn((letter) => letter).mockRejectedValueOnce(new Error("Offline."));
    const checkpointer = new MemorySaver();
    const newGraph = () => toStateGraph(TWO_CALLS, { tools: { fetch, send } }).compile({ checkpointer });
    await expect(newGraph().invoke(input, THREAD)).rejects.toThrow("Offline.");

    const { output } = runResult(await newGraph().invoke(null, THREAD));

    expect(output).toEqual({ page: "text", to: "Ada" });
    expect(fetch).toHaveBeenCalledOnce();
  });

  test("a tool in the first block can wait for a person", async () => {
    const tools = { fetch: () => interrupt("Which page?"), send: (letter) => letter };
    const graph = withMemory(toStateGraph(TWO_CALLS, { tools }));
    expect((await graph.invoke(input, THREAD)).__interrupt__).toMatchObject([{ value: "Which page?" }]);

    const { output } = runResult(await graph.invoke(new Command({ resume: "home" }), THREAD));

    expect(output).toEqual({ page: "home", to: "Ada" });
  });

  describe("on a used thread", () => {
    const tools = { fetch: () => "text", send: (letter) => letter };
    const next = runInput({ inputs: { to: "Bo" } });

    test.each([
      ["before its first block", tools, { interruptBefore: ["first"] }],
      ["in its first block", { ...tools, fetch: () => interrupt("Which page?") }, {}],
    ])("a run that pauses %s has nothing of the last", async (_name, pausing, options) => {
      const checkpointer = new MemorySaver();
      await toStateGraph(TWO_CALLS, { tools }).compile({ checkpointer }).invoke(input, THREAD);
      const graph = toStateGraph(TWO_CALLS, { tools: pausing }).compile({ checkpointer, ...options });

      expect(runResult(await graph.invoke(next, THREAD))).toEqual({ state: {}, output: null });
      expect(runResult((await graph.getState(THREAD)).values)).toEqual({ state: {}, output: null });
    });

    test("a run does not get the inputs of one that never began", async () => {
      const graph = withMemory(toStateGraph(TWO_CALLS, { tools }), { interruptBefore: ["first"] });
      await graph.invoke(input, THREAD);
      await graph.invoke({}, THREAD);

      await expect(graph.invoke(null, THREAD)).rejects.toThrow(/"to" is required/);
    });
  });

  test.each([
    ["before the first block", "first", undefined, "text"],
    ["in place of the first block", "first", "first", "edited"],
    ["between blocks", "second", undefined, "edited"],
  ])("updateState %s keeps the inputs, and its own edit", async (_name, pause, asNode, page) => {
    const tools = { fetch: () => "text", send: (letter) => letter };
    const graph = withMemory(toStateGraph(TWO_CALLS, { tools }), { interruptBefore: [pause] });
    await graph.invoke(input, THREAD);

    await graph.updateState(THREAD, { [STATE_CHANNEL]: { page: "edited", note: "seen" } }, asNode);

    expect(runResult(await graph.invoke(null, THREAD))).toMatchObject({
      state: { note: "seen" },
      output: { page, to: "Ada" },
    });
  });

  test("a resumed run has exactly the data that it had", async () => {
    const text = '{"__proto__":{"admin":true},"lookalike":{"lc":2,"type":"undefined"}}';
    const tools = { fetch: () => JSON.parse(text), send: ({ page }) => page };
    const graph = withMemory(toStateGraph(TWO_CALLS, { tools }), { interruptBefore: ["second"] });
    expect(runResult(await graph.invoke(input, THREAD)).output).toBeNull();

    expect(JSON.stringify(runResult(await graph.invoke(null, THREAD)).output)).toBe(text);
  });

  test.each([
    ["no inputs", runInput()],
    ["an empty object", {}],
  ])("a second run on the thread, given %s, has nothing of the first", async (_name, secondInput) => {
    const branch = { id: "check", type: "if", condition: "${inputs.loud}", then: [task("shout", "HEY", "shout")] };
    const workflow = workflowOf([task("copy", "${config}", "settings"), branch], {
      inputs: { loud: { type: "boolean", default: false } },
      output: "${shout}",
    });
    const graph = withMemory(toStateGraph(workflow));

    const first = await graph.invoke(runInput({ inputs: { loud: "yes" }, runConfig: { region: "eu" } }), THREAD);
    const second = await graph.invoke(secondInput, THREAD);

    expect(runResult(first)).toStrictEqual({ state: { settings: { region: "eu" }, shout: "HEY" }, output: "HEY" });
    expect(runResult(second)).toStrictEqual({ state: { settings: {} }, output: null });
  });
});

test("a run that pauses where it cannot go on is an error, not a result", async () => {
  const fetch = () => Promise.reject(new NodeInterrupt("Which page?"));

  const run = runWorkflow(TWO_CALLS, { inputs: { to: "Ada" }, tools: { fetch, send: fetch } });

  await expect(run).rejects.toMatchObject({ name: "ExecutionError", message: expect.stringContaining("paused") });
});

test("a state larger than any one value may be does not fail the run at its end", async () => {
  const workflow = workflowOf([toolCall("t", "fetch", {}, "page"), task("end", "done", "word")], { output: "${word}" });

  expect((await runWorkflow(workflow, { tools: { fetch: () => "x ".repeat(9 << 20) } })).output).toBe("done");
});

test("runs of one graph at the same time keep apart", async () => {
  const graph = toStateGraph(TWO_CALLS, { tools: { fetch: async () => "text", send: async ({ to }) => to } }).compile();

  const results = await Promise.all(["Ada", "Bo"].map((to) => graph.invoke(runInput({ inputs: { to } }))));

  expect(results.map((values) => runResult(values).output)).toEqual(["Ada", "Bo"]);
});

test("the example runs with no API key", () => {
  expect(JSON.parse(outputOf(process.execPath, ["examples/triage.mjs"], { env: {} }))).toEqual([
    "Ticket 101: paged the engineer on call.",
    "Your invoices are under Settings, then Billing.",
  ]);
});
