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
