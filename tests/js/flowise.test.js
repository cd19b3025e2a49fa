// The Flowise example, on flows written here in the shape that Flowise exports.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describeFlow, validate } from "flowvet";
import { expect, onTestFinished, test } from "vitest";
import { describe, environment } from "../../examples/flowise/flowise.mjs";
import { root } from "../../pkg-scripts/shell.mjs";

/** "llm_0" is short for Flowise's "llmAgentflow_0". */
const idOf = (short) => short.replace("_", "Agentflow_");
const mention = (path) => `<p><span class="variable" data-type="mention" data-id="${path}">{{ ${path} }}</span></p>`;

function node(short, inputs, parent) {
  const id = idOf(short);
  const inputParams = Object.keys(inputs).map((name) => ({ name, acceptVariable: !/Function$|^start/.test(name) }));
  return {
    id,
    type: "agentFlow",
    parentNode: parent && idOf(parent),
    data: { name: id.split("_")[0], inputs, inputParams },
  };
}

function edge(from, to, branch = "next") {
  const [source, target] = [idOf(from), idOf(to)];
  return { source, target, sourceHandle: `${source}-output-${branch}`, targetHandle: target };
}

/** Plans a trip, looks up each stop, and goes round again until the traveller agrees. */
function trip() {
  const nodes = [
    node("start_0", {
      startInputType: "formInput",
      formInputTypes: [{ name: "country" }, { name: "budget" }],
      startState: [{ key: "stops", value: "" }],
    }),
    node("llm_0", {
      llmModel: "chatOpenAI",
      llmMessages: [{ role: "system", content: mention("$form.country") + mention("current_date_time") }],
      llmStructuredOutput: [{ key: "stops" }, { key: "title" }],
      llmUpdateState: [{ key: "stops", value: mention("output.stops") }],
    }),
    node("iteration_0", { iterationInput: mention("$flow.state.stops") }),
    node("http_0", { url: "https://example.com/{{ $iteration.town }}?key={{ $vars.KEY }}" }, "iteration_0"),
    node("agent_0", { agentModel: "chatOpenAI", agentUserMessage: mention("httpAgentflow_0") }, "iteration_0"),
    node("customFunction_0", {
      customFunctionJavascriptFunction: "return '{{ literal }}'",
      customFunctionUpdateState: "",
    }),
    node("humanInput_0", { humanInputDescription: mention("iterationAgentflow_0") }),
    node("loop_0", { loopBackToNode: "llmAgentflow_0-Day-by-day planner" }),
    node("directReply_0", { directReplyMessage: mention("llmAgentflow_0.output.title") }),
    node("stickyNote_0", { note: "{{ anything }}" }),
  ];
  const edges = [
    edge("start_0", "llm_0"),
    edge("llm_0", "iteration_0"),
    edge("http_0", "agent_0"),
    edge("iteration_0", "customFunction_0"),
    edge("customFunction_0", "humanInput_0"),
    edge("humanInput_0", "directReply_0", 0),
    edge("humanInput_0", "loop_0", 1),
  ];
  return { nodes, edges };
}

const dataOf = (flow, short) => flow.nodes.find(({ id }) => id === idOf(short)).data;
const rulesOf = (flow) => validate(describeFlow(flow, describe), { environment }).issues.map(({ rule }) => rule);

function tripThatReplies(path) {
  const flow = trip();
  dataOf(flow, "directReply_0").inputs.directReplyMessage = mention(path);
  return flow;
}

test("a correct flow has no issue", () => {
  expect(rulesOf(trip())).toEqual([]);
});

test.each([
  ...["question", "chat_history", "file_attachment", "runtime_messages_length", "loop_count"],
  ...["$flow.sessionId", "$flow.state", "$flow.state.stops", "$webhook.body.id", "$form.budget"],
  ...["llmAgentflow_0", "llmAgentflow\\_0", "llmAgentflow_0.output.content", "agentAgentflow_0"],
])("%s can be read", (path) => {
  expect(rulesOf(tripThatReplies(path))).toEqual([]);
});

test.each([
  ["llmAgentflow_7", "unknown-variable"],
  ["$flow.state.stop", "unknown-variable"],
  ["$form.town", "unknown-variable"],
  ["llmAgentflow_0.output.summary", "unknown-property"],
  ["llmAgentflow_0.title", "unknown-property"],
  ["$iteration.town", "out-of-scope"],
])("%s is %s", (path, rule) => {
  expect(rulesOf(tripThatReplies(path))).toEqual([rule]);
});

test("a state update reads a key that the structured output lacks", () => {
  const flow = trip();
  dataOf(flow, "llm_0").inputs.llmUpdateState[0].value = mention("output.stop");

  expect(rulesOf(flow)).toEqual(["unknown-property"]);
});

test("an edge leaves from a branch that is gone", () => {
  const flow = trip();
  const withBranches = (...branches) => {
    dataOf(flow, "humanInput_0").outputAnchors = branches.map((it) => ({ id: `humanInputAgentflow_0-output-${it}` }));
    return flow;
  };

  expect(rulesOf(withBranches(0, 1))).toEqual([]);
  expect(rulesOf(withBranches(0, 2))).toEqual(["invalid-field"]);
});

test("a hidden setting is not read", () => {
  const flow = tripThatReplies("llmAgentflow_7");
  dataOf(flow, "directReply_0").inputParams[0].display = false;

  expect(rulesOf(flow)).toEqual([]);
});

test.each(trip().edges)("the edge from $source to $target is missed when it is removed", (removed) => {
  const { nodes, edges } = trip();

  expect(rulesOf({ nodes, edges: edges.filter(({ target }) => target !== removed.target) })).not.toEqual([]);
});

test("an edge back is a cycle", () => {
  const flow = trip();
  flow.edges.push(edge("customFunction_0", "llm_0"));

  expect(rulesOf(flow)).toEqual(["cycle"]);
});

test.each([
  ["llmAgentflow_7-Planner", "unknown-target"],
  ["", "missing-field"],
])("a loop back to %j is %s", (target, rule) => {
  const flow = trip();
  dataOf(flow, "loop_0").inputs.loopBackToNode = target;

  expect(rulesOf(flow)).toEqual([rule]);
});

test("the command prints each file's issues, and fails on an error", () => {
  const folder = mkdtempSync(join(tmpdir(), "flowvet-flowise-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "good.json"), JSON.stringify(trip()));
  writeFileSync(join(folder, "bad.json"), JSON.stringify(tripThatReplies("llmAgentflow_7")));
  const check = (...files) =>
    spawnSync(process.execPath, [join(root, "examples/flowise/check.mjs"), ...files], {
      cwd: folder,
      encoding: "utf8",
    });

  expect(check("good.json")).toMatchObject({ status: 0, stdout: "good.json: no issues\n" });
  expect(check("bad.json", "good.json")).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("bad.json: error unknown-variable"),
  });
  expect(check("absent.json").status).toBe(2);
});
