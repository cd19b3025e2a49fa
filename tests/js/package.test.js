import {
  compile,
  EditError,
  LiveWorkflow,
  load,
  missingRequirements,
  packageEntrypoint,
  packageOverride,
  renameInPackage,
  requirements,
  rules,
  ValidationPhaseError,
  validate,
} from "flowvet";
import { coerceInputs } from "flowvet/runtime";
import { expect, test } from "vitest";

const GRAPH = `name: poem
inputs: {topic: string}
nodes:
  - {id: draft, instructions: "Write about {topic}."}
  - {id: polish, depends_on: [draft], instructions: Polish it.}
outputs: [polish]
`;

const poem = (files) => ({ "workflow.yaml": "name: poem\n", "graph.yaml": GRAPH, ...files });

const places = ({ issues }) =>
  issues.map(({ rule, location, path }) => `${rule} ${location.file}:${location.line} ${path}`.trimEnd());

test("an issue lies in the file that holds it, whether the map is an object or JSON text", () => {
  const files = poem({
    "graph.yaml": GRAPH.replace("Polish it.", '"Polish {drat}."'),
    "agents/draft.yaml": "# Replaces the prompt.\ninstructions: Write on {topic} and {mood}.\n",
  });

  expect(places(validate(files))).toEqual([
    "unknown-variable graph.yaml:5 /nodes/1/instructions",
    "unknown-variable agents/draft.yaml:2 /instructions",
  ]);
  expect(validate(JSON.stringify(files))).toEqual(validate(files));
  expect(validate(files, { file: "flows/poem" }).issues[1].location.file).toBe("flows/poem/agents/draft.yaml");
});

test("only a step without an override gets fixes", () => {
  const graph = GRAPH.replace("Polish it.", '"Answer {}."').replace("{topic}.", "{topic} as {}.");
  const { issues } = validate(poem({ "graph.yaml": graph, "agents/draft.yaml": "model: m" }));

  expect(issues.map(({ step, fixes }) => [step, fixes.length > 0])).toEqual([
    ["draft", false],
    ["polish", true],
  ]);
});

test("load finds a missing manifest, a missing graph and a broken override", () => {
  expect(load(poem()).ok).toBe(true);
  expect(places(load({ "graph.yaml": GRAPH }))).toEqual(["missing-field workflow.yaml:1"]);
  expect(places(load(poem({ "workflow.yaml": "name: p\nentrypoint: main.yaml" })))).toEqual([
    "missing-field workflow.yaml:2 /entrypoint",
  ]);
  expect(places(load(poem({ "agents/draft.yaml": "instructions: [" })))).toEqual(["syntax agents/draft.yaml:1"]);
});

test("the plan has the overrides, and a faulty one refuses it", () => {
  expect(JSON.stringify(compile(poem({ "agents/polish.yaml": "instructions: Shorten it." })))).toContain("Shorten it.");
  expect(() => compile(poem({ "agents/polish.yaml": "instructions: '{nothing}'" }))).toThrow(ValidationPhaseError);
});

test("an override's secrets are required", () => {
  const files = poem({ "agents/polish.yaml": `{tools: [t], secrets: [KEY], tool_args: {key: "\${KEY}"}}` });

  expect(requirements(files).map(({ name }) => name)).toEqual(["KEY"]);
  expect(missingRequirements(files, { environment: { values: { KEY: "set" } } })).toEqual([]);
});

test("what cannot be read is not said to need nothing", () => {
  for (const broken of ["just words", "nodes: [", poem({ "agents/polish.yaml": "secrets: [" })]) {
    expect(() => requirements(broken)).toThrow(ValidationPhaseError);
    expect(() => missingRequirements(broken)).toThrow(ValidationPhaseError);
  }
  expect(() => new LiveWorkflow("nodes: [").requirements()).toThrow(EditError);
});

test("inputs are coerced by the package's graph", () => {
  const files = poem({ "graph.yaml": GRAPH.replace("{topic: string}", "{topic: integer}") });

  expect(coerceInputs(files, { topic: "7" })).toEqual(coerceInputs(files["graph.yaml"], { topic: "7" }));
  expect(() => coerceInputs(files, {})).toThrow(/topic/);
});

test.for([
  ["name: p", "graph.yaml"],
  ["name: p\nentrypoint: ./a/../flows/main.yaml", "flows/main.yaml"],
  ["name: p\nentrypoint: ../graph.yaml", null],
  ["name: [", null],
])("the entrypoint of the manifest %j is %j", ([manifest, path]) => {
  expect(packageEntrypoint(poem({ "workflow.yaml": manifest }))).toBe(path);
});

test("a path that leads outside the folder refuses the package", () => {
  const files = poem({ "../other.yaml": "" });

  expect(validate(files).errors.map(({ rule }) => rule)).toEqual(["invalid-field"]);
  expect(packageEntrypoint(files)).toBeNull();
});

test("the rule for neurosurfer's own gate is opt-in, and rules name their upstream kinds", () => {
  expect(rules().find(({ id }) => id === "engine-refuses")).toMatchObject({ severity: "off", optIn: true });
  expect(rules().find(({ id }) => id === "syntax")).toMatchObject({ optIn: false, upstream: expect.any(Array) });
});

test("a step's override is found by its id, or else by its file's name", () => {
  const files = poem({ "agents/a.yaml": "goal: Go.", "agents/b.yaml": "{id: a, tools: []}", "agents/c.yaml": "[" });
  expect(["a", "b", "c"].map((step) => packageOverride(files, step))).toEqual([
    { path: "agents/b.yaml", keys: ["tools"] },
    null,
    { path: "agents/c.yaml", keys: [] },
  ]);
});

test("a rename follows into the overrides, and a refused one is an EditError", () => {
  const files = poem({ "agents/draft.yaml": "goal: Rhyme.", "agents/polish.yaml": "instructions: Polish {draft}." });

  expect(renameInPackage(files, { step: "draft" }, "first")).toEqual({
    "workflow.yaml": "name: poem\n",
    "graph.yaml": GRAPH.replaceAll("draft", "first"),
    "agents/first.yaml": "goal: Rhyme.",
    "agents/polish.yaml": "instructions: Polish {first}.",
  });
  expect(() => renameInPackage(files, { step: "draft" }, "polish")).toThrow(EditError);
});
