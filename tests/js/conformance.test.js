import { missingRequirements, requirements, validate } from "flowvet";
import { runWorkflow } from "flowvet/langgraph";
import * as runtime from "flowvet/runtime";
import { describe, expect, test } from "vitest";
import { casesFor } from "./cases.js";

describe("validate", () => {
  test.each(casesFor("validate"))("%s", (_name, { workflow, options, expect: wanted }) => {
    const { ok, issues = [], absent = [], exactly } = wanted;
    const report = validate(workflow, options);
    const isStray = ({ rule, severity }) =>
      absent.includes(rule) || (severity === "error" && !issues.some((issue) => issue.rule === rule));

    for (const issue of issues) expect(report.issues).toContainEqual(expect.objectContaining(issue));
    expect(report.issues.filter(isStray)).toEqual([]);
    if (exactly) expect(report.issues).toHaveLength(issues.length);
    expect(report.ok).toBe(ok);
  });
});

describe("requirements", () => {
  const essentials = (list) =>
    list
      .map(({ name, required, satisfied, problem }) => ({ name, required, satisfied, problem: Boolean(problem) }))
      .sort((a, b) => a.name.localeCompare(b.name));

  test.each(casesFor("requirements"))("%s", (_name, { workflow, options, expect: wanted }) => {
    const unmet = wanted.value.filter((requirement) => !requirement.satisfied);

    expect(essentials(requirements(workflow, options))).toEqual(essentials(wanted.value));
    expect(essentials(missingRequirements(workflow, options))).toEqual(essentials(unmet));
  });
});

describe.each([
  ["coerceInputs", ({ workflow, inputs }) => runtime.coerceInputs(workflow, inputs)],
  ["evaluate", ({ template, context }) => runtime.evaluate(template, context)],
  ["evaluateCondition", ({ template, context }) => runtime.evaluateCondition(template, context)],
])("%s", (call, perform) => {
  test.each(casesFor(call))("%s", (_name, entry) => {
    if (entry.expect.error) expect(() => perform(entry)).toThrow(runtime[entry.expect.error]);
    else expect(perform(entry)).toStrictEqual(entry.expect.value);
  });
});

describe("checkClaims", () => {
  test.each(casesFor("checkClaims"))("%s", (_name, { claims, findings, config, expect: wanted }) => {
    const { valid, issues } = runtime.checkClaims({ claims, findings }, { config });

    expect(issues.map(({ rule, claim }) => ({ rule, claim }))).toEqual(wanted.issues);
    expect(valid).toBe(wanted.issues.length === 0);
  });
});

describe("runValidationStep", () => {
  test.each(casesFor("runValidationStep"))("%s", async (_name, { input, config, expect: wanted }) => {
    const answer = await runtime.runValidationStep(input, { config });

    for (const [key, value] of Object.entries(wanted.value)) expect(answer[key]).toStrictEqual(value);
    for (const key of wanted.absent ?? []) expect(answer).not.toHaveProperty(key);
  });
});

describe("run", () => {
  /** A list is one reply for each call; anything else is the reply to every call. */
  function canned(repliesByName = {}, record) {
    const callee = (name, replies) => {
      const queue = Array.isArray(replies) ? [...replies] : undefined;
      return async (request) => {
        record(name, request);
        return queue ? queue.shift() : replies;
      };
    };
    return Object.fromEntries(Object.entries(repliesByName).map(([name, replies]) => [name, callee(name, replies)]));
  }

  test.each(casesFor("run"))("%s", async (_name, { workflow, options, inputs, runConfig, expect: wanted, ...host }) => {
    const calls = [];
    const tools = canned(host.tools, (tool, request) => calls.push({ tool, arguments: request }));
    const models = canned(host.models, (model, request) => calls.push({ model, ...request }));

    const run = runWorkflow(workflow, { ...options, inputs, runConfig, tools, models });

    if (wanted.error) await expect(run).rejects.toHaveProperty("name", wanted.error);
    else expect((await run).state).toEqual(expect.objectContaining(wanted.state ?? {}));
    if ("output" in wanted) expect((await run).output).toStrictEqual(wanted.output);
    if (wanted.calls) expect(calls).toEqual(wanted.calls.map((call) => expect.objectContaining(call)));
  });
});
