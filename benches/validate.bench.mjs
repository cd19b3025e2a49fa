// `validate` in wasm, from JSON text to a report, against neurosurfer's validator and against JSON.parse.
import { bundledEnvironment, summarize, validate } from "flowvet";
import { Failure, main } from "../pkg-scripts/shell.mjs";
import { describeMachine, printTable, timesInTurns } from "./measure.mjs";
import { installNeurosurfer, timesAsLong } from "./neurosurfer.mjs";
import { shapes, workload } from "./workloads.mjs";

const SIZES = [
  { steps: 1000, withNeurosurfer: true },
  { steps: 10_000, withNeurosurfer: false },
];
const options = { environment: bundledEnvironment("neurosurfer") };

await main(async () => {
  installNeurosurfer();
  console.log(`\nvalidate. ${describeMachine()}\n`);
  const rows = [];
  for (const size of SIZES) for (const shape of Object.keys(shapes)) rows.push(await measure(shape, size));
  printTable(rows);
});

/**
 * @param {string} shape
 * @param {{ steps: number, withNeurosurfer: boolean }} size
 */
async function measure(shape, { steps, withNeurosurfer }) {
  const text = JSON.stringify(workload(shape, steps));
  // A refusal may come from an early exit, whose time would mean nothing.
  const report = validate(text, options);
  if (!report.ok) throw new Failure(`flowvet refuses the ${shape} workload:\n${summarize(report)}`);

  const check = () => validate(text, options);
  const [validateMs, parseMs] = timesInTurns([check, () => JSON.parse(text)]);
  const ahead = withNeurosurfer ? await timesAsLong(text, check) : undefined;
  return {
    shape,
    steps: steps.toLocaleString("en"),
    "flowvet ms": validateMs.toFixed(2),
    "neurosurfer, times at best": ahead?.fastest.toFixed(0) ?? "",
    "neurosurfer, times as a rule": ahead?.typical.toFixed(0) ?? "",
    "JSON.parse ms": parseMs.toFixed(2),
    "times JSON.parse": (validateMs / parseMs).toFixed(1),
  };
}
