// Safe fixes in a workflow with a YAML alias and a fault in every step, against a validate of the same text.
import { LiveWorkflow, validate } from "flowvet";
import { describeMachine, fastestMs, printTable } from "./measure.mjs";

console.log(`\nSafe fixes, fastest run of each. ${describeMachine()}\n`);
printTable([1_000, 10_000].map(measure));

/** @param {number} count */
function measure(count) {
  const steps = Array.from({ length: count }, (_, n) => `  - id: s${n}\n    tools: *none\n    goal: Answer with {}.\n`);
  const text = `name: fixes\nnodes:\n  - {id: first, goal: Start., tools: &none []}\n${steps.join("")}`;
  const fixMs = fastestMs(() => {
    const live = new LiveWorkflow(text);
    if (live.applySafeFixes().length !== count) throw new Error("Not every fault was fixed.");
    live.free();
  });
  const validateMs = fastestMs(() => validate(text));
  return {
    fixes: count.toLocaleString("en"),
    "open and fix ms": fixMs.toFixed(0),
    "validate ms": validateMs.toFixed(0),
    "times validate": (fixMs / validateMs).toFixed(1),
  };
}
