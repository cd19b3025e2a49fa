// Compiles the crate to its wasm modules, each with its JavaScript glue, and holds them to their size budgets.
import { createHash } from "node:crypto";
import { cpSync, existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { brotliCompressSync } from "node:zlib";
import { executableName, Failure, findOnPath, root, run, say, succeeds } from "./shell.mjs";
import { WASM_TARGET, wasmToolchain } from "./toolchain.mjs";

/** @typedef {{ optLevels: Record<string, number>, llvm: string[], optimising: string }} Aim */
/** @typedef {{ name: string, features: string, aim: Aim, budgetKb: number }} WasmModule */
/** @typedef {{ compressedBytes: number, isOptimised: boolean }} Built */

/** @type {Aim} */
const SPEED = {
  optLevels: { flowvet: 3, "granit-parser": 3, memchr: 3, simdutf8: 3 },
  llvm: [
    // In V8 a call is dear, and so is a small `memory.copy` or `memory.fill`.
    "-inline-threshold=450",
    "-inlinehint-threshold=700",
    "-max-store-memcpy=70",
    "-max-store-memset=48",
    // Unrolled loops are larger here, and no faster.
    "-unroll-threshold=0",
  ],
  optimising: "-O2",
};

/** @type {Aim} */
const SIZE = { optLevels: {}, llvm: [], optimising: "-Oz" };

/**
 * In a build for size even one-line accessors stay calls, which doubles the time that a run's checks take.
 * @type {Aim}
 */
const SIZE_WITH_INLINING = { ...SIZE, llvm: ["-inline-threshold=30"] };

/** A function that is inlined into its only caller compresses worse, and is no faster. */
const OPTIMISING = ["--one-caller-inline-max-function-size", "0", "--low-memory-unused", "--zero-filled-memory"];

/** The places of panics name files, and should not name the folders of whoever built the module. */
const RUST_FLAGS = [
  "-Ctarget-feature=+simd128",
  `--remap-path-prefix=${process.env.CARGO_HOME ?? join(homedir(), ".cargo")}=cargo`,
];

/**
 * A budget counts the module compressed with brotli, as a browser downloads it.
 * @type {WasmModule[]}
 */
export const WASM_MODULES = [
  { name: "flowvet", features: "wasm", aim: SPEED, budgetKb: 1200 },
  { name: "flowvet-canvas", features: "wasm,canvas", aim: SIZE, budgetKb: 600 },
  { name: "flowvet-runtime", features: "wasm,runtime,graph,blocks,canvas", aim: SIZE_WITH_INLINING, budgetKb: 1300 },
];

/** All the code of all the modules. */
const DEVELOPMENT_FEATURES = "wasm-dev";

/** Inside the package's source, so that tsc checks its calls against the real exports. */
export const glueFolder = join(root, "src/js/wasm");

/** Apart from the native build, whose toolchain may be another. The modules share their compiled dependencies here. */
const targetFolder = join(root, "target/wasm");

const bindgenTargetFolder = join(root, "target/bindgen");
const bindgen = join(bindgenTargetFolder, "debug", executableName("flowvet-bindgen"));

/** @param {boolean} isStrict whether a warning, or a module over its budget, is a failure */
export function buildWasm(isStrict) {
  const env = wasmToolchain();
  buildBindgen();
  say("Compiling the wasm modules (some minutes the first time)");
  for (const module of WASM_MODULES) {
    compile(module.features, buildSettings(module.aim, isStrict), env);
    checkBudget(module, finishModule(module, env), isStrict);
  }
}

/** For development: the module that has everything, barely optimised, under the name of each. */
export function buildWasmQuickly() {
  const env = wasmToolchain();
  buildBindgen();
  say("Compiling the wasm for development (two minutes or so the first time)");
  compile(DEVELOPMENT_FEATURES, ["--profile", "wasm-dev"], env);
  const folder = join(targetFolder, "development");
  run(bindgen, [compiledWith("wasm-dev"), folder, "flowvet"]);
  for (const { name } of WASM_MODULES) {
    cpSync(join(folder, "flowvet_bg.wasm"), join(glueFolder, `${name}.wasm`));
    for (const ending of [".js", ".d.ts"]) cpSync(join(folder, `flowvet${ending}`), join(glueFolder, name + ending));
  }
}

/** With the modules' settings, so that their macros and build scripts are not compiled again. */
export function lintWasm() {
  const module = [...cargoArguments(DEVELOPMENT_FEATURES), ...buildSettings(SIZE, true)];
  run("cargo", ["clippy", ...module], { env: wasmToolchain() });
}

function buildBindgen() {
  say("Building the glue generator");
  const manifest = ["--manifest-path", "pkg-scripts/bindgen/Cargo.toml"];
  run("cargo", ["build", "--quiet", "--locked", ...manifest, "--target-dir", bindgenTargetFolder]);
}

/**
 * What selects one module's code, for any cargo command.
 * @param {string} features
 */
function cargoArguments(features) {
  const target = ["--target", WASM_TARGET, "--target-dir", targetFolder];
  return ["--lib", ...target, "--no-default-features", "--features", features];
}

/**
 * As a program, since cargo keeps one of those for each set of features, but only the last `cdylib`.
 * @param {string} features
 * @param {string[]} settings
 * @param {NodeJS.ProcessEnv} env
 */
function compile(features, settings, env) {
  run("cargo", ["rustc", "--crate-type", "bin", ...cargoArguments(features), ...settings], { env });
}

/**
 * Where cargo puts the module that was last asked for.
 * @param {string} profile
 */
const compiledWith = (profile) => join(targetFolder, WASM_TARGET, profile, "flowvet.wasm");

/**
 * @param {Aim} aim
 * @param {boolean} isStrict
 */
function buildSettings({ optLevels, llvm }, isStrict) {
  const configs = [
    ...Object.entries(optLevels).map(([crate, level]) => `profile.wasm.package.${crate}.opt-level=${level}`),
    `target.${WASM_TARGET}.rustflags=${JSON.stringify(RUST_FLAGS)}`,
  ].flatMap((config) => ["--config", config]);
  // Code that one module's features leave unused shows only here.
  const forFlowvetAlone = [...llvm.map((option) => `-Cllvm-args=${option}`), ...(isStrict ? ["-Dwarnings"] : [])];
  return ["--quiet", "--profile", "wasm", ...configs, "--", ...forFlowvetAlone];
}

/**
 * Writes a compiled module's glue, and optimises it.
 * @param {WasmModule} module
 * @param {NodeJS.ProcessEnv} env
 * @returns {Built}
 */
function finishModule(module, env) {
  const compiled = compiledWith("wasm");
  const finished = join(glueFolder, `${module.name}.wasm`);
  const optimiser = findOnPath("wasm-opt", env);
  const stampFile = join(targetFolder, `${module.name}.stamp.json`);
  const fingerprint = () => `${optimiser} ${hashOf([compiled, finished, bindgen, import.meta.filename])}`;

  /** @type {{ fingerprint: string, built: Built } | undefined} */
  const stamp = existsSync(stampFile) ? JSON.parse(readFileSync(stampFile, "utf8")) : undefined;
  if (stamp && existsSync(finished) && stamp.fingerprint === fingerprint()) return stamp.built;

  run(bindgen, [compiled, glueFolder, module.name]);
  const bound = join(glueFolder, `${module.name}_bg.wasm`);
  const isOptimised = optimise(optimiser, bound, module.aim);
  renameSync(bound, finished);
  const built = { compressedBytes: brotliCompressSync(readFileSync(finished)).length, isOptimised };
  writeFileSync(stampFile, JSON.stringify({ fingerprint: fingerprint(), built }));
  return built;
}

/**
 * @param {string | undefined} optimiser
 * @param {string} file
 * @param {Aim} aim
 */
function optimise(optimiser, file, { optimising }) {
  const optimised = `${file}.optimised`;
  if (optimiser) say("Optimising it with wasm-opt");
  const isDone =
    optimiser !== undefined && succeeds(optimiser, [...OPTIMISING, optimising, file, "--output", optimised]);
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
