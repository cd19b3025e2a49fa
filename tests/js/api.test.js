import { bundledEnvironment, init, load, rules, summarize, validate } from "flowvet";
import { describe, expect, test } from "vitest";

const rulesOf = (issues) => issues.map((issue) => issue.rule);

const ONE_OF_EACH = {
  name: "one_of_each",
  inputs: [{ name: "article", type: "string" }],
  nodes: [
    { id: "draft", kind: "base", instructions: "Write a poem { about autumn." },
    {
      id: "send",
      kind: "react",
      depends_on: ["draft"],
      provider: "local",
      tools: ["fax"],
      instructions: "Pass it on.",
    },
  ],
  outputs: ["send"],
};
const environment = { tools: [], providers: ["local"] };

describe("a report", () => {
  const report = validate(ONE_OF_EACH, { environment });

  test("puts each issue in exactly one view", () => {
    expect(report.ok).toBe(false);
    expect(rulesOf(report.errors)).toEqual(["unused-input"]);
    expect(rulesOf(report.gaps)).toEqual(["missing-tool"]);
    expect(rulesOf(report.warnings)).toEqual(["literal-braces"]);
    expect(rulesOf(report.info)).toEqual(["default-model"]);
  });

  test("is plain JSON, without its views", () => {
    const copy = JSON.parse(JSON.stringify(report));

    expect(copy).toStrictEqual(report);
    expect(copy).not.toHaveProperty("errors");
  });

  test("says what it could not check", () => {
    expect(validate(ONE_OF_EACH).unchecked).toContain("tools");
    expect(report.unchecked).not.toContain("tools");
  });

  test("has locations for text, and none for an object", () => {
    const text = "name: w\nnodes:\n  - id: a\n    instructions: 日本語 😀 {nope}\noutputs: [a]\n";

    expect(validate(text, { file: "w.yaml" }).errors[0].location).toMatchObject({ file: "w.yaml", line: 4 });
    expect(report.issues.map((issue) => issue.location)).toEqual([null, null, null, null]);
  });

  test("is summarised with every blocking message, also after a trip through JSON", () => {
    const summary = summarize(report);

    for (const issue of [...report.errors, ...report.gaps]) expect(summary).toContain(issue.message);
    expect(summarize(JSON.parse(JSON.stringify(report)))).toBe(summary);
  });

  test("follows the config's severities", () => {
    const config = { rules: { "unused-input": "off", "literal-braces": "error" } };

    expect(rulesOf(validate(ONE_OF_EACH, { environment, config }).errors)).toEqual(["literal-braces"]);
  });
});

describe("a bad workflow", () => {
  test.each([[undefined], [null], [7], [true], [[]], [{}], [""], ["nodes: ["], ["\u0000"], ["\ud800"]])(
    "gets a report: %j",
    (workflow) => {
      const report = validate(workflow);

      expect(report.ok).toBe(false);
      expect(report.errors).toHaveLength(1);
    },
  );

  test("nested too deeply gets a report, and the engine goes on working", () => {
    expect(rulesOf(validate("[".repeat(100_000)).errors)).toEqual(["limit-exceeded"]);
    expect(validate(ONE_OF_EACH).format).toBe("graph");
  });
});

describe("a caller's mistake throws a TypeError that names it", () => {
  test.each([
    ["a malformed environment", () => validate(ONE_OF_EACH, { environment: { tools: 3 } }), /tools/],
    ["an unknown rule", () => validate(ONE_OF_EACH, { config: { rules: { "no-such": "off" } } }), /no-such/],
    ["an unknown severity", () => validate(ONE_OF_EACH, { config: { rules: { "no-result": "loud" } } }), /no-result/],
    ["an unknown environment", () => bundledEnvironment("elsewhere"), /neurosurfer/],
    ["a kind that is no string", () => rules({ kind: 7 }), /kind/],
    ["something that is no report", () => summarize({ ok: "maybe" }), /report/],
  ])("%s", (_name, call, message) => {
    expect(call).toThrow(TypeError);
    expect(call).toThrow(message);
  });
});

test("load checks the structure and nothing else", () => {
  const broken = { ...ONE_OF_EACH, outputs: ["nowhere"] };

  expect(load(ONE_OF_EACH).issues).toEqual([]);
  expect(rulesOf(load(broken).errors)).toEqual(["unknown-output"]);
});

test("rules lists those that speak about a kind", () => {
  const ids = (options) => rules(options).map((rule) => rule.id);

  expect(ids()).toEqual(expect.arrayContaining(["single-field-input", "toolless-agent"]));
  expect(ids({ kind: "input" })).toContain("single-field-input");
  expect(ids({ kind: "input" })).not.toContain("toolless-agent");
});

test("init does no harm in Node", async () => {
  await init();

  expect(validate(ONE_OF_EACH).format).toBe("graph");
});
