import * as flowvet from "flowvet";
import * as langgraph from "flowvet/langgraph";
import * as runtime from "flowvet/runtime";
import { expect, test } from "vitest";
import { task, toolCall, workflowOf } from "./blocks.js";

const { compile, validate, WorkflowCompilerError } = flowvet;
const environment = { tools: [{ name: "search" }] };

function thrownBy(call) {
  try {
    call();
  } catch (error) {
    return error;
  }
  throw new Error("Nothing was thrown.");
}

test("a block workflow's plan has its blocks in order, and what each reads", () => {
  const plan = compile(workflowOf([task("a", 1, "one"), toolCall("b", "search", { n: "${one}" }, "found")]));

  expect(plan).toMatchObject({
    format: "blocks",
    steps: [
      { id: "a", type: "task", value: 1, out: "one", reads: [] },
      { id: "b", type: "tool", tool: "search", arguments: { n: "${one}" }, reads: ["one"] },
    ],
  });
});

test("a graph's plan has the layers that may run together", () => {
  const step = (id, ...sources) => ({ id, depends_on: sources, instructions: "Write a line." });
  const nodes = [step("a"), step("b", "a"), step("c", "a"), step("d", "b", "c")];

  expect(compile({ name: "diamond", nodes, outputs: ["d"] }).layers).toEqual([["a"], ["b", "c"], ["d"]]);
});

test.each([
  ["parsing", "ValidationPhaseError", "nodes: ["],
  ["types", "TypeEnvironmentError", workflowOf([toolCall("a", "fax", {}, "x")])],
  ["references", "ValidationPhaseError", workflowOf([task("a", "${nope}", "x")])],
  ["lowering", "LoweringError", workflowOf([task("a:b", 1, "x")])],
  ["types and all later stages", "TypeEnvironmentError", workflowOf([toolCall("a:b", "fax", { n: "${nope}" }, "x")])],
])("a fault in %s throws %s with the whole report", (_stage, name, workflow) => {
  const report = validate(workflow, { environment });

  for (const gate of [compile, langgraph.toStateGraph]) {
    const error = thrownBy(() => gate(workflow, { environment }));
    expect(error.constructor).toBe(flowvet[name]);
    expect(error.name).toBe(name);
    expect(error.report).toEqual(report);
    expect([error.report.errors, error.report.gaps]).toEqual([report.errors, report.gaps]);
  }
});

test("a malformed environment is the caller's mistake, not the workflow's", () => {
  expect(() => compile(workflowOf([task("a", 1, "x")]), { environment: { tools: 3 } })).toThrow(TypeError);
});

test.each([
  ["WorkflowCompilerError", Error],
  ["ValidationPhaseError", WorkflowCompilerError],
  ["TypeEnvironmentError", WorkflowCompilerError],
  ["LoweringError", WorkflowCompilerError],
  ["ExecutionError", WorkflowCompilerError],
  ["EvaluationError", flowvet.ExecutionError],
])("%s has its place in the hierarchy, and is one class in every entry", (name, parent) => {
  expect(Object.getPrototypeOf(flowvet[name])).toBe(parent);
  expect(new flowvet[name]("why").name).toBe(name);
  expect(runtime[name]).toBe(flowvet[name]);
  expect(langgraph[name]).toBe(flowvet[name]);
});
