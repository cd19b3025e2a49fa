// Edits of a LiveWorkflow at 10,000 steps, against a full validate of the same text; and the memory that they take.
import { bundledEnvironment, LiveWorkflow, validate } from "flowvet";
import { describeMachine, printTable, timesInTurns } from "./measure.mjs";
import { wasmMegabytes } from "./wasm-memory.mjs";
import { shapes, workload } from "./workloads.mjs";

const STEPS = 10_000;
const EDITS = 10_000;
const options = { environment: bundledEnvironment("neurosurfer") };

console.log(`\nLive edits at ${STEPS.toLocaleString("en")} steps. ${describeMachine()}\n`);
printTable(Object.keys(shapes).map(measure));

/** @param {string} shape */
function measure(shape) {
  const workflow = workload(shape, STEPS);
  const text = JSON.stringify(workflow);
  const agents = workflow.nodes.filter((step) => step.kind === "base");
  const [earlier, step] = [agents[(agents.length >> 1) - 7], agents[agents.length >> 1]];
  if (!earlier || !step) throw new Error(`The ${shape} workload has too few model steps.`);

  const live = new LiveWorkflow(text, options);
  let keystrokes = 0;
  const type = () => {
    live.setField(step.id, "instructions", `Review {topic}${".".repeat(1 + (keystrokes++ % 40))}`);
    live.report();
  };
  // A pair, so that the faster of the two does not stand for both.
  const rewire = () => {
    live.connect(earlier.id, step.id);
    live.report();
    live.disconnect(earlier.id, step.id);
    live.report();
  };
  const [validateMs, promptMs, rewireMs] = timesInTurns([() => validate(text, options), type, rewire]);
  const edgeMs = rewireMs / 2;
  const before = wasmMegabytes();
  for (let edit = 0; edit < EDITS; edit += 1) (edit % 50 === 0 ? rewire : type)();
  const after = wasmMegabytes();
  live.free();
  return {
    shape,
    "validate ms": validateMs.toFixed(1),
    "prompt ms": promptMs.toFixed(2),
    "prompt, times faster": (validateMs / promptMs).toFixed(0),
    "edge ms": edgeMs.toFixed(1),
    "edge, times faster": (validateMs / edgeMs).toFixed(1),
    "wasm MB": before.toFixed(1),
    "after 10,000 edits": after.toFixed(1),
  };
}
