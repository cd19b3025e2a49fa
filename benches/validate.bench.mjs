// `validate` in wasm, from JSON text to a report, against neurosurfer's validator and against JSON.parse.
import { bundledEnvironment, summarize, validate } from "flowvet";
import { Failure, main } from "../pkg-scripts/shell.mjs";
import { describeMachine, fastestOfEach, printTable } from "./measure.mjs";
import { installNeurosurfer, timeNeurosurfer } from "./neurosurfer.mjs";
import { shapes, workload } from "./workloads.mjs";

const SIZES = [
  { steps: 1000, withNeurosurfer: true },
  { steps: 10_000, withNeurosurfer: false },
];
/** The three take turns, so that a spell of other work on the machine does not slow one alone. */
const ROUNDS = 2;
const options = { environment: bundledEnvironment("neurosurfer") };

await main(() => {
  installNeurosurfer();
  console.log(`\nvalidate, fastest run of each. ${describeMachine()}\n`);
  printTable(SIZES.flatMap((size) => Object.keys(shapes).map((shape) => measure(shape, size))));
});

/**
 * @param {string} shape
 * @param {{ steps: number, withNeurosurfer: boolean }} size
 */
function measure(shape, { steps, withNeurosurfer }) {
  const text = JSON.stringify(workload(shape, steps));
  // A refusal may come from an early exit, whose time would mean nothing.
  const report = validate(text, options);
  if (!report.ok) throw new Failure(`flowvet refuses the ${shape} workload:\n${summarize(report)}`);

  let [neurosurferMs, validateMs, parseMs] = [Infinity, Infinity, Infinity];
  for (let round = 0; round < ROUNDS; round++) {
    const neurosurfer = withNeurosurfer ? timeNeurosurfer(text) : { ok: true, ms: Infinity };
    if (!neurosurfer.ok) throw new Failure(`neurosurfer refuses the ${shape} workload.`);
    neurosurferMs = Math.min(neurosurferMs, neurosurfer.ms);
    const [checking, parsing] = fastestOfEach([() => validate(text, options), () => JSON.parse(text)]);
    [validateMs, parseMs] = [Math.min(validateMs, checking), Math.min(parseMs, parsing)];
  }
  return {
    shape,
    steps: steps.toLocaleString("en"),
    "flowvet ms": validateMs.toFixed(2),
    "neurosurfer ms": withNeurosurfer ? neurosurferMs.toFixed(0) : "",
    "times faster": withNeurosurfer ? (neurosurferMs / validateMs).toFixed(0) : "",
    "JSON.parse ms": parseMs.toFixed(2),
    "times JSON.parse": (validateMs / parseMs).toFixed(1),
  };
}
