// One small file, from the start of the process to its exit, as a commit hook or a CI job pays for it.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Failure, main } from "../pkg-scripts/shell.mjs";
import { describeMachine, fastestMs, printTable } from "./measure.mjs";
import { installNeurosurfer, neurosurferCommand } from "./neurosurfer.mjs";
import { buildProgram } from "./program.mjs";
import { workload } from "./workloads.mjs";

const STEPS = 10;
const LEAST_TIMES_FASTER = 100;

await main(() => {
  const program = buildProgram();
  installNeurosurfer();
  const folder = mkdtempSync(join(tmpdir(), "flowvet-bench-"));
  try {
    const file = join(folder, "workflow.json");
    writeFileSync(file, JSON.stringify(workload("mixed", STEPS), null, 2));
    compare(processMs(program, ["check", file, "--env", "neurosurfer"]), processMs(...neurosurferCommand(file)));
  } finally {
    rmSync(folder, { recursive: true });
  }
});

/**
 * @param {number} ours
 * @param {number} theirs
 */
function compare(ours, theirs) {
  console.log(`\nOne file, whole process, fastest run of each. ${describeMachine()}\n`);
  printTable([
    {
      steps: String(STEPS),
      "flowvet ms": ours.toFixed(1),
      "neurosurfer ms": theirs.toFixed(0),
      "times faster": (theirs / ours).toFixed(0),
    },
  ]);
  if (theirs / ours < LEAST_TIMES_FASTER) throw new Failure(`That is under ${LEAST_TIMES_FASTER} times faster.`);
}

/**
 * @param {string} program
 * @param {string[]} args
 */
function processMs(program, args) {
  return fastestMs(() => {
    const { status } = spawnSync(program, args, { stdio: "ignore" });
    if (status !== 0) throw new Failure(`This failed: ${program} ${args.join(" ")}`);
  });
}
