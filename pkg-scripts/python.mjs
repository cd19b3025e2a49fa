// The Python package's tools, in an environment of their own: building the wheel, testing it and linting.
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { executableName, Failure, findOnPath, root, run, say } from "./shell.mjs";

const venv = join(root, "target/python");
const wheels = join(root, "target/wheels");

/** @param {string} name */
export const pythonTool = (name) => join(venv, process.platform === "win32" ? "Scripts" : "bin", executableName(name));

/** Installs the `dev` group of pyproject.toml, unless that has not changed. */
export function installPythonTools() {
  const [wanted, stamp] = [readFileSync(join(root, "pyproject.toml"), "utf8"), join(venv, "pyproject.stamp")];
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === wanted) return;
  const python = findOnPath("python3") ?? findOnPath("python");
  if (!python) throw new Failure("This needs Python 3.11 or later on PATH.");
  say("Installing the Python tools into target/python");
  run(python, ["-m", "venv", venv]);
  pip(["pip>=25.1"]);
  pip(["--no-compile", "--group", "dev"]);
  writeFileSync(stamp, wanted);
}

/** Needs the tools. */
export function testWheel() {
  say("Testing the Python wheel");
  rmSync(wheels, { recursive: true, force: true });
  const forThisMachine = ["--compatibility", "off", "--interpreter", pythonTool("python")];
  const asInTests = ["--profile", "dev", "--features", "as-in-tests"];
  run(pythonTool("maturin"), ["build", "--quiet", "--out", wheels, ...asInTests, ...forThisMachine]);
  pip(["--force-reinstall", "--no-index", ...readdirSync(wheels).map((wheel) => join(wheels, wheel))]);
  run(pythonTool("pytest"), ["--quiet"]);
}

export function lintPython() {
  installPythonTools();
  say("Checking the Python: Ruff and mypy");
  run(pythonTool("ruff"), ["format", "--check", "--quiet"]);
  run(pythonTool("ruff"), ["check", "--quiet"]);
  run(pythonTool("mypy"), []);
}

/** @param {string[]} args */
function pip(args) {
  run(pythonTool("python"), ["-m", "pip", "install", "--quiet", ...args]);
}
