// The npm dependencies: installing them when they are missing, and running their programs.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root, run, say } from "./shell.mjs";

/** The program of each tool, named in full so that no shell is needed to start it. */
const TOOLS = {
  attw: "@arethetypeswrong/cli/dist/index.js",
  biome: "@biomejs/biome/bin/biome",
  playwright: "playwright-core/cli.js",
  publint: "publint/src/cli.js",
  tsc: "typescript/bin/tsc",
  vite: "vite/bin/vite.js",
  vitest: "vitest/vitest.mjs",
};

export function installDependencies() {
  if (matchesLockfile()) return;
  say("Installing the npm dependencies");
  run(...npmCommand(["ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"]));
}

/**
 * The program and arguments that run npm, without a shell where npm started this process.
 * @param {string[]} args
 * @returns {[string, string[]]}
 */
export function npmCommand(args) {
  const npm = process.env.npm_execpath;
  return npm?.endsWith("npm-cli.js") ? [process.execPath, [npm, ...args]] : ["npm", args];
}

/** @param {keyof typeof TOOLS} tool */
export function toolPath(tool) {
  return join(root, "node_modules", TOOLS[tool]);
}

/**
 * @param {keyof typeof TOOLS} tool
 * @param {string[]} args
 */
export function runTool(tool, args) {
  run(process.execPath, [toolPath(tool), ...args]);
}

function matchesLockfile() {
  const installed = packagesIn("node_modules/.package-lock.json");
  return Object.entries(packagesIn("package-lock.json")).every(
    ([path, { version, optional }]) => path === "" || optional || installed[path]?.version === version,
  );
}

/**
 * @param {string} lockfile
 * @returns {Record<string, { version?: string, optional?: boolean }>}
 */
function packagesIn(lockfile) {
  const path = join(root, lockfile);
  return existsSync(path) ? JSON.parse(readFileSync(path, "utf8")).packages : {};
}
