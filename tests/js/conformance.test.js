import { missingRequirements, requirements, validate } from "flowvet";
import { describe, expect, test } from "vitest";
import { casesFor } from "./cases.js";

describe("validate", () => {
  test.each(casesFor("validate"))("%s", (_name, { workflow, options, expect: wanted }) => {
    const { ok, issues = [], absent = [] } = wanted;
    const report = validate(workflow, options);
    const isStray = ({ rule, severity }) =>
      absent.includes(rule) || (severity === "error" && !issues.some((issue) => issue.rule === rule));

    for (const issue of issues) expect(report.issues).toContainEqual(expect.objectContaining(issue));
    expect(report.issues.filter(isStray)).toEqual([]);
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
