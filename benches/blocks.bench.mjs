// `validate` in wasm on block workflows, from JSON text to a report, against JSON.parse of the same text.
import { summarize, validate } from "flowvet";
import { Failure, main } from "../pkg-scripts/shell.mjs";
import { describeMachine, printTable, timesInTurns } from "./measure.mjs";

const SIZES = [1000, 10_000];

/**
 * The value of a task, from the reference to the result before it.
 * @type {Record<string, (previous: string, i: number) => unknown>}
 */
const VALUES = {
  reference: (previous) => previous,
  text: (previous, i) => `Part ${i} of the report on \${inputs.topic} follows from ${previous}.`,
  object: (previous, i) => ({ part: i, topic: "${inputs.topic}", before: previous }),
};

await main(() => {
  console.log(`\nvalidate on chains of task blocks. ${describeMachine()}\n`);
  printTable(SIZES.flatMap((count) => Object.entries(VALUES).map(([shape, value]) => measure(shape, value, count))));
});

/**
 * @param {string} shape
 * @param {(previous: string, i: number) => unknown} value
 * @param {number} count
 */
function measure(shape, value, count) {
  const nodes = Array.from({ length: count }, (_, i) => ({
    id: `step${i}`,
    type: "task",
    kind: "set",
    value: value(i === 0 ? "${inputs.topic}" : `\${result${i - 1}}`, i),
    out: `result${i}`,
  }));
  const inputs = { topic: { type: "string" } };
  const text = JSON.stringify({ version: "1", inputs, nodes, output: `\${result${count - 1}}` });
  // A refusal may come from an early exit, whose time would mean nothing.
  const report = validate(text);
  if (!report.ok) throw new Failure(`flowvet refuses the ${shape} workload:\n${summarize(report)}`);

  const [validateMs, parseMs] = timesInTurns([() => validate(text), () => JSON.parse(text)]);
  return {
    "each value": shape,
    blocks: count.toLocaleString("en"),
    "flowvet ms": validateMs.toFixed(2),
    "JSON.parse ms": parseMs.toFixed(2),
    "times JSON.parse": (validateMs / parseMs).toFixed(1),
  };
}
