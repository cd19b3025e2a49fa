import { describeFlow, validate } from "flowvet";
import { createElement, memo } from "react";
import { expect, test } from "vitest";

const dataOf = (data) => describeFlow({ nodes: [{ id: "a", data }], edges: [] }).nodes[0].data;

test("the description goes under each node's flowvet key, and all else is kept", () => {
  const flow = {
    nodes: [
      { id: "a", position: { x: 1, y: 2 }, data: { is: "llm" }, flowvet: { role: "end" } },
      { id: "b", data: {}, flowvet: { role: "end" } },
      { id: "c", data: {} },
    ],
    edges: [{ id: "e", source: "a", target: "b", sourceHandle: null }],
    viewport: { zoom: 1 },
  };
  const original = structuredClone(flow);

  const described = describeFlow(flow, ({ data }) => (data.is ? { kind: data.is, output: undefined } : null));

  expect(described).toStrictEqual({
    ...flow,
    nodes: flow.nodes.with(0, { ...flow.nodes[0], flowvet: { kind: "llm" } }),
  });
  expect(flow).toEqual(original);
});

test("validate reads the description", () => {
  const flow = { nodes: [{ id: "a", type: "card", data: { is: "llm" } }], edges: [] };
  const environment = { canvas: { kinds: { llm: { data: { required: ["prompt"] } } } } };
  const rulesOf = (flow) => validate(flow, { environment }).errors.map(({ rule }) => rule);

  expect(rulesOf(describeFlow(flow))).toEqual(["unknown-kind"]);
  expect(rulesOf(describeFlow(flow, ({ data }) => ({ kind: data.is })))).toEqual(["missing-field"]);
});

test("what JSON can hold comes out as JSON has it", () => {
  const shared = { n: 1 };
  const instance = new (class {
    field = 1;
  })();
  const data = { ...JSON.parse('{"__proto__": {"x": 1}}'), when: new Date(0), twice: [shared, shared], instance };
  Object.assign(data, { nan: Number.NaN, list: [undefined, () => {}], none: null, absent: undefined });

  expect(JSON.stringify(dataOf(data))).toBe(JSON.stringify(data));
});

test("what it cannot hold is left out", () => {
  const data = { text: "kept", run() {}, icon: createElement("b"), Icon: memo(() => null), bytes: new Uint8Array(2) };
  Object.assign(data, { target: new EventTarget(), self: data, inner: { outer: data, n: 1n } });

  expect(dataOf(data)).toStrictEqual({ text: "kept", inner: { n: 1 } });
});

test("objects that all refer to each other, or form a long chain, are cut short", () => {
  const peers = Array.from({ length: 40 }, () => ({}));
  for (const peer of peers) peer.peers = [...peers];
  const chain = Array.from({ length: 100_000 }).reduce((next) => ({ next }), {});

  expect(validate({ nodes: [{ id: "a", data: dataOf({ peers, chain }) }], edges: [] }).ok).toBe(true);
});

test("anything but a flow is a TypeError", () => {
  expect(() => describeFlow([])).toThrow(new TypeError("The flow must be { nodes, edges }, with a list in each."));
});
