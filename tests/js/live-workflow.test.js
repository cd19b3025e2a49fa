import { EditError, LiveWorkflow, validate } from "flowvet";
import { afterEach, beforeEach, expect, test } from "vitest";

const TEXT = `# A comment that edits must keep.
name: poem
nodes:
  - id: draft
    instructions: Write a poem.   # So must this one.
  - id: title
    depends_on: [draft]
    instructions: Name it.
  - id: polish
    depends_on: [title]
    instructions: Improve {draft}.
  - id: wrap
    kind: subgraph
    depends_on: [polish]
    body:
      - id: inner
        instructions: Say goodbye.
outputs: [wrap]
`;

let live;
beforeEach(() => {
  live = new LiveWorkflow(TEXT);
});
afterEach(() => live.free());

const errorRules = () => live.report().errors.map((issue) => issue.rule);

test("an edge mends the workflow, and changes only its own line", () => {
  expect(errorRules()).toEqual(["out-of-scope"]);

  live.connect("draft", "polish");

  expect(errorRules()).toEqual([]);
  expect(live.text()).toBe(TEXT.replace("[title]", "[title, draft]"));
  expect(live.workflow().nodes[2].depends_on).toEqual(["title", "draft"]);
  expect(live.report()).toEqual(validate(live.text()));
});

test("disconnect undoes connect", () => {
  live.connect(["draft"], ["polish"]);
  live.disconnect(["draft"], ["polish"]);

  expect(live.text()).toBe(TEXT);
});

test("an edge that closes a cycle is made, and reported", () => {
  live.connect("polish", "draft");

  expect(errorRules()).toContain("cycle");
});

test.each([
  ["to an unknown step", "draft", "nowhere"],
  ["into a body", "draft", ["wrap", "inner"]],
])("an edge %s throws and changes nothing", (_name, from, to) => {
  expect(() => live.connect(from, to)).toThrow(EditError);
  expect(live.text()).toBe(TEXT);
});

test("the outline has the steps, their containers and the edges", () => {
  const { steps, edges } = live.outline();

  expect(steps.map((step) => step.path.join("/"))).toEqual(["draft", "title", "polish", "wrap", "wrap/inner"]);
  expect(steps.map((step) => step.parent)).toEqual([null, null, null, null, 3]);
  expect(edges.map(({ from, to }) => `${from}>${to}`)).toEqual(["0>1", "1>2", "2>3"]);
});

test("text that does not parse has a report and an empty outline", () => {
  live.free();
  live = new LiveWorkflow("nodes: [");

  expect(errorRules()).toEqual(["syntax"]);
  expect(live.outline().steps).toEqual([]);
  expect(live.text()).toBe("nodes: [");
});

test("a call after free says what happened", () => {
  live.free();

  expect(() => live.report()).toThrow(/has been freed/);
});

test("each edit says which issues came and went, as its preview did", () => {
  const edit = { op: "setField", step: "title", field: "instructions", value: "Name {drft}." };
  const foreseen = live.preview(edit);

  expect(live.text()).toBe(TEXT);
  expect(live.setField("title", "instructions", "Name {drft}.")).toEqual(foreseen);
  expect(foreseen.added.map((issue) => issue.rule)).toEqual(["unknown-variable"]);
  expect(live.applyFix(foreseen.added[0].fixes[0]).removed).toEqual(foreseen.added);
  expect(live.step("title").instructions).toBe("Name {draft}.");
});

test("steps, inputs and outputs are added, renamed, moved and removed", () => {
  live.setInput("topic", { type: "string" });
  live.addStep({ id: "set", writes: "notes", instructions: "A set of facts on {topic}." }, { index: 0 });
  live.addStep({ id: "set1", depends_on: ["set"], instructions: "Use {set} and {notes}, a set." });
  live.setOutputs(["set1"]);
  live.rename("set", "facts");
  live.renameInput("topic", "subject");
  live.renameVariable("notes", "memo");
  expect(live.step("set1")).toEqual({
    id: "set1",
    depends_on: ["facts"],
    instructions: "Use {facts} and {memo}, a set.",
  });
  expect(live.usages({ input: "subject" }).reads.map((read) => read.step)).toEqual(["facts"]);

  live.moveStep("set1", { parent: "wrap" });
  live.batch([
    { op: "removeStep", step: ["wrap", "set1"] },
    { op: "removeStep", step: "facts" },
  ]);
  live.removeInput("subject");
  live.setField(null, "inputs", undefined);
  live.setOutputs(["wrap"]);
  expect(live.text()).toBe(TEXT);
});

test("questions have plain answers", () => {
  expect(live.canConnect("polish", "draft")).toEqual({ ok: false, reason: expect.stringMatching(/cycle.*"title"/) });
  expect(live.connectTargets("draft")).toEqual([["polish"], ["wrap"]]);
  expect(live.completions({ step: "polish", field: "instructions", offset: 10 })).toEqual([
    { label: "title", kind: "step", insert: "title", from: 9, to: 14, type: "string", maybeUnset: false },
  ]);
});

test("opened on an object, it follows each new state of that object", () => {
  const first = live.workflow();
  live.free();
  live = new LiveWorkflow(first);
  const next = {
    ...first,
    nodes: first.nodes.map((step) => (step.id === "polish" ? { ...step, instructions: "Go on." } : step)),
  };

  expect(live.replace(next).removed.map((issue) => issue.rule)).toEqual(["out-of-scope"]);
  expect(live.text()).toBe(JSON.stringify(next));
  expect(live.report()).toEqual(validate(live.text()));
});

test("a new environment is applied at once", () => {
  expect(live.setEnvironment({ providers: [] }).added.map((issue) => issue.rule)).toContain("no-model");
});

test.each([
  ["an unknown edit", () => live.edit({ op: "explode" }), /edit\.op/],
  ["a step that is a number", () => live.connect(1, "draft"), /edit\.from/],
  ["no fix", () => live.applyFix(undefined), /edit\.edits/],
])("%s is a TypeError that names the key", (_name, call, key) => {
  expect(call).toThrow(TypeError);
  expect(call).toThrow(key);
});
