// An integer past 2^53, such as a chat's id, keeps its digits on the way into and out of the engine.
import { MemorySaver } from "@langchain/langgraph";
import { compile, LiveWorkflow, parseJson, stringifyJson } from "flowvet";
import { runInput, runResult, toStateGraph } from "flowvet/langgraph";
import { expect, onTestFinished, test } from "vitest";

const CHAT = 1234567890123456789n;
const GRAPH = `name: notify
nodes:
  - {id: send, kind: tool, tools: [post], tool_args: {chat: ${CHAT}, text: Hi}}
outputs: [send]
`;

function open() {
  const live = new LiveWorkflow(GRAPH);
  onTestFinished(() => live.free());
  return live;
}

test("a plan has it as a BigInt, which stringifyJson writes", () => {
  const plan = compile(GRAPH);

  expect(plan.steps[0].fields.tool_args.chat).toBe(CHAT);
  expect(stringifyJson(plan)).toContain(`"chat":${CHAT},`);
});

test("what a live workflow gives can be handed back", () => {
  const live = open();

  live.replace(live.workflow());
  live.setField("send", "tool_args", { ...live.step("send").tool_args, text: "Bye", thread: CHAT + 1n });

  expect(live.text()).toBe(GRAPH.replace("Hi", `Bye, thread: ${CHAT + 1n}`));
});

test.for([1e-6, 1e-7, 1e16, 2 ** 60, 1e20, 1e21, -1.5e300])("the number %d comes back as that number", (number) => {
  const live = open();

  live.setField("send", "tool_args/chat", number);

  expect(live.step("send").tool_args.chat).toBe(number);
});

test("a run passes it to its tool and keeps it through a checkpoint", async () => {
  const blocks = `nodes:
  - {id: keep, type: task, kind: set, value: ${CHAT}, out: chat}
  - {id: send, type: tool, tool: post, in: {chat: "\${chat}", text: "To \${chat}"}, out: sent}
output: \${sent}`;
  const graph = toStateGraph(blocks, { tools: { post: (given) => given } });
  const paused = graph.compile({ checkpointer: new MemorySaver(), interruptBefore: ["send"] });
  const thread = { configurable: { thread_id: "one" } };

  await paused.invoke(runInput(), thread);

  expect(runResult(await paused.invoke(null, thread)).output).toEqual({ chat: CHAT, text: `To ${CHAT}` });
});

test("digits in texts, keys and decimals are left alone", () => {
  const text = `{"${CHAT}":["\\" ${CHAT}",0.30000000000000004,-${CHAT}]}`;

  expect(parseJson(text)).toEqual({ [CHAT]: [`" ${CHAT}`, 0.30000000000000004, -CHAT] });
  expect(stringifyJson(parseJson(text))).toBe(text);
  expect(parseJson(`${CHAT}000`)).toBe(`${CHAT}000`);
});
