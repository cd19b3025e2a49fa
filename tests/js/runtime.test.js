import { coerceInputs, dereference, evaluate, evaluateCondition, Validator, validateInstance } from "flowvet/runtime";
import { expect, test } from "vitest";
import { task, workflowOf } from "./blocks.js";

const ROW = { type: "object", properties: { id: { type: "integer" } } };
const tableOf = (row) => ({ type: "object", properties: { rows: { type: "array", items: row } } });
const WITH_INPUTS = workflowOf([task("a", "${inputs}", "all")], {
  inputs: { count: { type: "integer" }, name: { type: "string" } },
});

test("one error names every faulty input", () => {
  expect(() => coerceInputs(WITH_INPUTS, { count: "many" })).toThrow(/"count".*"name"/);
});

test("a graph's input is never rounded", () => {
  const graph = { name: "w", inputs: { chat: "int" }, nodes: [{ id: "a", goal: "Greet {chat}" }], outputs: ["a"] };

  expect(() => coerceInputs(graph, { chat: "9007199254740993" })).toThrow(/"chat".*would round/);
});

test("a key named __proto__ is an ordinary key", () => {
  const text = '{"__proto__":{"admin":true},"count":1,"name":"n"}';

  expect(JSON.stringify(coerceInputs(WITH_INPUTS, JSON.parse(text)))).toBe(text);
  expect(evaluate("${__proto__.admin}", { state: JSON.parse(text) })).toBe(true);
});

test("an error names its place in the value", () => {
  expect(validateInstance(tableOf(ROW), { rows: [{ id: 1 }, {}, { id: "3" }] })).toEqual({
    ok: false,
    errors: [{ path: "$.rows[2].id", message: expect.stringContaining("integer") }],
  });
});

test("a Validator checks many values, until it is freed", () => {
  const validator = new Validator(ROW);
  expect([{ id: 1 }, { id: 1.5 }].map((value) => validator.validate(value).ok)).toEqual([true, false]);

  validator.free();
  validator.free();
  expect(() => validator.validate({})).toThrow(/has been freed/);
});

test("a $ref resolves in the given schemas, and nowhere else", () => {
  const [schema, schemas] = [tableOf({ $ref: "urn:example:row" }), { "urn:example:row": ROW }];

  expect(validateInstance(schema, { rows: [{ id: "1" }] }, { schemas }).ok).toBe(false);
  expect(dereference(schema, { schemas })).toEqual(tableOf(ROW));
  expect(() => validateInstance(schema, {})).toThrow(/not among the given schemas/);
});

test.each([
  ["a bad schema", () => new Validator({ type: "text" }), /schema/],
  ["schemas that are no object", () => dereference({}, { schemas: 3 }), /schemas/],
  ["a condition that is no string", () => evaluateCondition(true), /condition/],
  ["a context that is no object", () => evaluate("", 3), /context/],
  ["a BigInt past 64 bits", () => validateInstance({}, 2n ** 64n), /value.*BigInt/],
])("%s throws a TypeError that names it", (_name, call, message) => {
  expect(call).toThrow(TypeError);
  expect(call).toThrow(message);
});
