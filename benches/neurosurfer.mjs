// The validator that flowvet is measured against, installed into a cached Python environment.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { cacheFolder, Failure, findOnPath, outputOf, run, say } from "../pkg-scripts/shell.mjs";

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
  return [python, [script, file, "1"]];
}

/**
 * The fastest of three runs of its loader and validator, without Python's start and imports.
 * @param {string} workflowJson
 * @returns {{ ms: number, ok: boolean }}
 */
export function timeNeurosurfer(workflowJson) {
  const folder = mkdtempSync(join(tmpdir(), "flowvet-bench-"));
  try {
    const file = join(folder, "workflow.json");
    writeFileSync(file, workflowJson);
    const output = outputOf(python, [script, file]);
    if (!output) throw new Failure(`neurosurfer did not run. Remove ${venv} to have it installed afresh.`);
    return JSON.parse(output.slice(output.lastIndexOf("\n") + 1));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
