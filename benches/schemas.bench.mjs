// Recursive JSON Schemas in the runtime's wasm. Where time is linear, "times the first" stays at or under 10.
import { dereference, validateInstance } from "flowvet/runtime";
import { Failure, main } from "../pkg-scripts/shell.mjs";
import { describeMachine, fastestMs, printTable } from "./measure.mjs";

/** @typedef {import("flowvet/runtime").JsonSchema} Schema */

/** @param {string | number} name */
const to = (name) => ({ $ref: `#/$defs/${name}` });

/** @param {number} count */
const upTo = (count) => Array.from({ length: count }, (_, index) => index);

/**
 * A union of kinds, each of which holds the union.
 * @param {string} union
 * @param {number} kinds
 * @returns {Schema}
 */
function tree(union, kinds) {
  const all = upTo(kinds).map((kind) => [kind, { properties: { kind: { const: kind }, child: to("node") } }]);
  const node = { type: "object", [union]: upTo(kinds).map(to) };
  return { ...to("node"), $defs: { node, ...Object.fromEntries(all) } };
}

/**
 * @param {Schema} schema
 * @param {number} levels
 */
function withWrongLeaf(schema, levels) {
  const value = upTo(levels).reduce((child) => ({ kind: 1, child }), /** @type {unknown} */ ("leaf"));
  return () => {
    if (validateInstance(schema, value).ok) throw new Failure("The wrong leaf was not found.");
  };
}

/** @param {Schema} schema */
const dereferencing = (schema) => () => dereference(schema);

/** @type {[name: string, size: number, work: (size: number) => () => unknown][]} */
const WORKLOADS = [
  ["levels above a wrong leaf, under `anyOf`", 19, (levels) => withWrongLeaf(tree("anyOf", 3), levels)],
  ["the same under `oneOf`", 19, (levels) => withWrongLeaf(tree("oneOf", 3), levels)],
  ["kinds in the union", 300, (kinds) => withWrongLeaf(tree("anyOf", kinds), 10)],
  ["kinds, for `dereference`", 300, (kinds) => dereferencing(tree("anyOf", kinds))],
];

await main(() => {
  console.log(`\nCompiling the schema and one call, fastest run of each. ${describeMachine()}\n`);
  printTable(
    WORKLOADS.map(([name, size, work]) => {
      const [first, tenfold] = [fastestMs(work(size)), fastestMs(work(10 * size))];
      return {
        "what grows": name,
        size: `${size} and ${(10 * size).toLocaleString("en")}`,
        ms: `${first.toFixed(0)} and ${tenfold.toFixed(0)}`,
        "times the first": (tenfold / first).toFixed(1),
      };
    }),
  );
});
