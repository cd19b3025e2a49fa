// The two things that are built from the wasm: the npm package and the studio.
import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { writeBase64Module } from "./base64-module.mjs";
import { installDependencies, runTool } from "./dependencies.mjs";
import { root, say } from "./shell.mjs";
import { buildWasm, buildWasmQuickly, glueFolder, WASM_MODULES } from "./wasm.mjs";

/** Someone who only wants to use it is not stopped because their toolchain has a new warning, or makes a larger module. */
export function buildPackage({ isStrict = true } = {}) {
  installDependencies();
  buildWasm(isStrict);
  assemblePackage();
}

/** It gives the same answers, but is larger and slower. */
export function buildPackageQuickly() {
  installDependencies();
  buildWasmQuickly();
  assemblePackage();
}

function assemblePackage() {
  for (const { name } of WASM_MODULES) writeBase64Module(name);
  say("Building the npm package into dist/");
  const dist = join(root, "dist");
  rmSync(dist, { recursive: true, force: true });
  runTool("tsc", ["--project", "tsconfig.package.json"]);
  for (const { name } of WASM_MODULES) {
    for (const file of [`${name}.wasm`, `${name}.js`, `${name}.d.ts`, `${name}-base64.js`]) {
      cpSync(join(glueFolder, file), join(dist, "wasm", file));
    }
  }
}

/** Needs the package, which it imports by name. */
export function buildStudio() {
  say("Building the studio into www/dist/");
  runTool("vite", ["build", "www", "--logLevel", "warn"]);
}
