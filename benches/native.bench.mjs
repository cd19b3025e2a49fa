// The native build at 10,000 steps, against serde_json reading the same text.
import { execFileSync } from "node:child_process";
import { root } from "../pkg-scripts/shell.mjs";
import { describeMachine, printTable } from "./measure.mjs";
import { shapes, workload } from "./workloads.mjs";

const CARGO_ARGUMENTS = ["bench", "--quiet", "--no-default-features", "--bench", "native"];

console.log(`\nNative, at 10,000 steps, fastest run of each. ${describeMachine()}\n`);
printTable(Object.keys(shapes).map(measure));

/** @param {string} shape */
function measure(shape) {
  const input = JSON.stringify(workload(shape, 10_000));
  /** @type {{ validate: number, parse: number, prompt: number, edge: number }} */
  const ms = JSON.parse(execFileSync("cargo", CARGO_ARGUMENTS, { cwd: root, input, encoding: "utf8" }));
  return {
    shape,
    "validate ms": ms.validate.toFixed(1),
    "times serde_json": (ms.validate / ms.parse).toFixed(1),
    "prompt, times faster": (ms.validate / ms.prompt).toFixed(0),
    "edge, times faster": (ms.validate / ms.edge).toFixed(1),
  };
}
