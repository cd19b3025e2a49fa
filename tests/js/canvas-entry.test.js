// `flowvet/canvas` is `flowvet` for canvases alone.
import { readdirSync, readFileSync } from "node:fs";
import * as whole from "flowvet";
import * as small from "flowvet/canvas";
import { coerceInputs } from "flowvet/runtime";
import { describe, expect, test } from "vitest";

const FOLDER = new URL("../conformance/canvas/", import.meta.url);

test.each(readdirSync(FOLDER))("it gives the same reports on %s", (file) => {
  const cases = JSON.parse(readFileSync(new URL(file, FOLDER), "utf8")).filter(({ call }) => call === "validate");

  expect(cases.length).toBeGreaterThan(0);
  for (const { workflow, environment, config, format } of cases) {
    const options = { environment, config, format };
    const expected = whole.validate(workflow, options);
    if (expected.format === "canvas") expect(small.validate(workflow, options)).toEqual(expected);
  }
});

test.each([
  ["a graph", { name: "w", nodes: [{ id: "a", goal: "Go." }], outputs: ["a"] }],
  ["blocks", { version: "1", nodes: [{ id: "a", type: "task", kind: "set", value: 1 }] }],
  ["a package", { "workflow.yaml": "name: w", "graph.yaml": "{name: w, nodes: [{id: a, goal: Go.}], outputs: [a]}" }],
])("it refuses %s", (_name, workflow) => {
  expect(whole.validate(workflow).ok).toBe(true);
  expect(small.validate(workflow).errors.map(({ rule }) => rule)).toEqual(["unsupported-format"]);
});

test.each([
  ["dify", "dify/support.yml"],
  ["flowise", "flowise/orders.json"],
  ["langflow", "langflow/faq.json"],
  ["n8n", "n8n/tickets.json"],
])("the modules that leave %s out name it", (format, file) => {
  const text = readFileSync(new URL(`../../examples/${file}`, import.meta.url), "utf8");
  const leftOut = `in the "${format}" format, which this build of flowvet leaves out`;

  expect(whole.validate(text).format).toBe(format);
  expect(small.validate(text).errors).toMatchObject([
    { rule: "unsupported-format", message: expect.stringContaining(leftOut) },
  ]);
  expect(() => coerceInputs(text, {})).toThrow(leftOut);
});

describe.each([
  ["flowvet", whole],
  ["flowvet/canvas", small],
])("edges in %s", (_entry, { LiveWorkflow }) => {
  const kinds = {
    fork: { role: "router", handles: { out: { yes: { type: "flow" }, no: { type: "flow" }, log: { type: "text" } } } },
    step: { handles: { in: { run: { type: "flow", max: 2 } }, out: { next: { type: "flow" } } } },
    sink: { handles: { in: { text: { type: "text" } } } },
  };
  const nodes = Object.entries({ f: "fork", a: "step", b: "step", s: "sink" }).map(([id, type]) => ({
    id,
    type,
    data: {},
  }));
  const edges = [
    { id: "yes", source: "f", sourceHandle: "yes", target: "a" },
    { id: "no", source: "f", sourceHandle: "no", target: "a" },
  ];
  const open = () => new LiveWorkflow({ nodes, edges }, { environment: { canvas: { kinds } } });
  const edgesAfter = (handles) => {
    const live = open();
    live.disconnect("f", "a", handles);
    return live.workflow().edges.map(({ id }) => id);
  };

  test("disconnect takes the edge at a handle, or else all", () => {
    expect([{ sourceHandle: "yes" }, { sourceHandle: null }, undefined].map(edgesAfter)).toEqual([["no"], [], []]);
  });

  test("an edge that is being moved does not count", () => {
    const live = open();

    expect(live.canConnect("b", "a")).toEqual({ ok: false, reason: expect.any(String) });
    expect(live.canConnect("b", "a", { replacing: "no" })).toEqual({ ok: true, reason: null });
    expect(live.canConnect("f", "a", { sourceHandle: "no", replacing: "no" }).ok).toBe(true);
  });

  test("connectTargets goes by the handle", () => {
    const live = open();

    expect(live.connectTargets("f", { sourceHandle: "yes" })).toEqual([["b"]]);
    expect(live.connectTargets("f", { sourceHandle: "log" })).toEqual([["s"]]);
  });
});
