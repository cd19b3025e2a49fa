// Compiles the crate to its wasm modules, each with its JavaScript glue, and holds them to their size budgets.
import { createHash } from "node:crypto";
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync } from "node:zlib";
import { executableName, Failure, findOnPath, root, run, say, succeeds } from "./shell.mjs";
import { WASM_TARGET, wasmToolchain } from "./toolchain.mjs";

/** @typedef {{ name: string, features: string, budgetKb: number }} WasmModule */
/** @typedef {{ compressedBytes: number, isOptimised: boolean }} Built */

/**
 * A budget counts the module compressed with brotli, as a browser downloads it.
 * @type {WasmModule[]}
 */
export const WASM_MODULES = [
  { name: "flowvet", features: "wasm", budgetKb: 750 },
  { name: "flowvet-runtime", features: "wasm,runtime", budgetKb: 1300 },
];

/** Inside the package's source, so that tsc checks its calls against the real exports. */
export const glueFolder = join(root, "src/js/wasm");

/** A build for size leaves even one-line accessors as calls, which doubles the time that validating takes. */
const INLINING = ["-C", "llvm-args=-inline-threshold=45"];

/** A function that is inlined into its only caller compresses worse, and is no faster. */
const OPTIMISING = [
  "--one-caller-inline-max-function-size",
  "0",
  "--low-memory-unused",
  "--zero-filled-memory",
  "-O3",
  "-Oz",
];

const bindgenTargetFolder = join(root, "target/bindgen");
const bindgen = join(bindgenTargetFolder, "debug", executableName("flowvet-bindgen"));

/** @param {boolean} holdsToBudgets */
export function buildWasm(holdsToBudgets) {
  const env = wasmToolchain();
  say("Building the glue generator (a minute or so the first time)");
  const manifest = ["--manifest-path", "pkg-scripts/bindgen/Cargo.toml"];
  run("cargo", ["build", "--quiet", "--locked", ...manifest, "--target-dir", bindgenTargetFolder]);
  for (const module of WASM_MODULES) checkBudget(module, buildModule(module, env), holdsToBudgets);
}

/**
 * What selects one module's code, for any cargo command.
 * @param {WasmModule} module
 */
export function cargoArguments(module) {
  const target = ["--target", WASM_TARGET, "--target-dir", targetFolderOf(module)];
  return ["--lib", ...target, "--no-default-features", "--features", module.features];
}

/**
 * Apart from the native build, whose toolchain may be another, and from the other module, which cargo would write
 * to the same file.
 * @param {WasmModule} module
 */
function targetFolderOf({ name }) {
  return join(root, "target/wasm", name);
}

/**
 * @param {WasmModule} module
 * @param {NodeJS.ProcessEnv} env
 * @returns {Built}
 */
function buildModule(module, env) {
  say(`Compiling ${module.name}.wasm (a minute or two the first time)`);
  run("cargo", ["rustc", ...cargoArguments(module), "--profile", "wasm", "--crate-type", "cdylib", "--", ...INLINING], {
    env,
  });

  const compiled = join(targetFolderOf(module), WASM_TARGET, "wasm/flowvet.wasm");
  const finished = join(glueFolder, `${module.name}.wasm`);
  const optimiser = findOnPath("wasm-opt", env);
  const stampFile = join(targetFolderOf(module), "stamp.json");
  const fingerprint = () => `${optimiser} ${hashOf([compiled, finished, bindgen, import.meta.filename])}`;

  /** @type {{ fingerprint: string, built: Built } | undefined} */
  const stamp = existsSync(stampFile) ? JSON.parse(readFileSync(stampFile, "utf8")) : undefined;
  if (stamp && existsSync(finished) && stamp.fingerprint === fingerprint()) return stamp.built;

  run(bindgen, [compiled, glueFolder, module.name]);
  const bound = join(glueFolder, `${module.name}_bg.wasm`);
  const isOptimised = optimise(optimiser, bound);
  renameSync(bound, finished);
  const built = { compressedBytes: brotliCompressSync(readFileSync(finished)).length, isOptimised };
  writeFileSync(stampFile, JSON.stringify({ fingerprint: fingerprint(), built }));
  return built;
}

/**
 * @param {string | undefined} optimiser
 * @param {string} file
 */
function optimise(optimiser, file) {
  const optimised = `${file}.optimised`;
  if (optimiser) say("Optimising it with wasm-opt");
  const isDone = optimiser !== undefined && succeeds(optimiser, [...OPTIMISING, file, "--output", optimised]);
  if (isDone) renameSync(optimised, file);
  else say("wasm-opt (binaryen) is not installed, or is too old: the module works, but is a little slower");
  return isDone;
}

/**
 * @param {WasmModule} module
 * @param {Built} built a machine without wasm-opt must still be able to build
 * @param {boolean} holds
 */
function checkBudget({ name, budgetKb }, { compressedBytes: size, isOptimised }, holds) {
  const measured = `${name}.wasm is ${(size / 1000).toFixed(1)} kB with brotli`;
  if (holds && isOptimised && size > budgetKb * 1000)
    throw new Failure(`${measured}, over its budget of ${budgetKb} kB`);
  say(`${measured} (budget: ${budgetKb} kB)`);
}

/** @param {string[]} files */
function hashOf(files) {
  return files.reduce((hash, file) => hash.update(readFileSync(file)), createHash("sha256")).digest("hex");
}
