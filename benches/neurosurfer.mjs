// The validator that flowvet is measured against, installed into a cached Python environment.
import { spawn } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { cacheFolder, Failure, findOnPath, outputOf, run, say } from "../pkg-scripts/shell.mjs";
import { median, turnOf } from "./measure.mjs";

const TURNS = 15;
const VERSION = "2.0.0";
const venv = join(cacheFolder, `neurosurfer-${VERSION}`);
const python = join(venv, process.platform === "win32" ? "Scripts/python.exe" : "bin/python");
const script = join(import.meta.dirname, "time_neurosurfer.py");

export function installNeurosurfer() {
  if (outputOf(python, ["-c", "from importlib.metadata import version; print(version('neurosurfer'))"]) === VERSION) {
    return;
  }
  const systemPython = findOnPath("python3") ?? findOnPath("python");
  if (!systemPython) throw new Failure("This benchmark needs Python 3.11 or later, to run neurosurfer.");
  say(`Installing neurosurfer ${VERSION} into ${venv}`);
  run(systemPython, ["-m", "venv", venv]);
  run(python, ["-m", "pip", "install", "--quiet", `neurosurfer==${VERSION}`]);
}

/**
 * The process that imports it and checks one file once.
 * @param {string} file
 * @returns {[program: string, args: string[]]}
 */
export function neurosurferCommand(file) {
  return [python, [script, file]];
}

/**
 * How many times as long as `work` its loader and validator take, without Python's start and imports. The two take
 * turns. `typical` is the median of the turns' ratios, and `fastest` compares the fastest call of each.
 * @param {string} workflowJson
 * @param {() => unknown} work
 */
export async function timesAsLong(workflowJson, work) {
  const folder = mkdtempSync(join(tmpdir(), "flowvet-bench-"));
  const file = join(folder, "workflow.json");
  writeFileSync(file, workflowJson);
  const child = spawn(...neurosurferCommand(file), { stdio: ["pipe", "pipe", "inherit"] });
  /** @type {number[]} */
  const ratios = [];
  let [before, ourBest, theirBest] = [0, Infinity, Infinity];
  try {
    for await (const line of createInterface(child.stdout)) {
      const { ms, ok } = JSON.parse(line);
      if (!ok) throw new Failure("neurosurfer refuses the workload.");
      const turn = turnOf(work);
      const after = median(turn);
      [ourBest, theirBest] = [Math.min(ourBest, ...turn), Math.min(theirBest, ms)];
      // Its first run is cold, and has no turn of ours before it.
      if (before > 0) ratios.push(ms / ((before + after) / 2));
      if (ratios.length === TURNS) return { typical: median(ratios), fastest: theirBest / ourBest };
      before = after;
      child.stdin.write("\n");
    }
    throw new Failure(`neurosurfer did not run. Remove ${venv} to have it installed afresh.`);
  } finally {
    child.stdin.end();
    rmSync(folder, { recursive: true });
  }
}
