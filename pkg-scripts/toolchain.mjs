// Finds or installs a Rust toolchain that can build for wasm.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { cacheFolder, Failure, findOnPath, MINUTE, outputOf, say, succeeds } from "./shell.mjs";

export const WASM_TARGET = "wasm32-unknown-unknown";

const CONDA_RUST = "1.96.0";
const condaFolder = join(cacheFolder, `toolchain-${CONDA_RUST}`);
const condaEnv = { ...process.env, PATH: `${join(condaFolder, "bin")}${delimiter}${process.env.PATH}` };

/**
 * The environment variables under which `cargo` has the wasm target.
 * @returns {NodeJS.ProcessEnv}
 */
export function wasmToolchain() {
  const toolchain = [process.env, condaEnv].find(hasWasmTarget) ?? installWithMicromamba() ?? installWithRustup();
  if (toolchain) return toolchain;
  throw new Failure(
    findOnPath("cargo")
      ? `Rust has no ${WASM_TARGET} target, and it could not be installed. Run "rustup target add ${WASM_TARGET}" ` +
          "with a working connection, or put micromamba on PATH, and try again."
      : "Rust was not found. Install Rust 1.95 or later with rustup, and try again.",
  );
}

/** @param {NodeJS.ProcessEnv} env */
function hasWasmTarget(env) {
  // rustc prints the folder whether or not the target is installed.
  const libraries = outputOf("rustc", ["--print", "target-libdir", "--target", WASM_TARGET], { env });
  return libraries !== undefined && existsSync(libraries);
}

function installWithMicromamba() {
  if (!findOnPath("micromamba")) return undefined;
  say(`Installing Rust ${CONDA_RUST} with the wasm target into ${condaFolder}`);
  const packages = [`rust=${CONDA_RUST}`, `rust-std-${WASM_TARGET}=${CONDA_RUST}`, "binaryen"];
  const args = ["create", "--yes", "--quiet", "--prefix", condaFolder, "--channel", "conda-forge", ...packages];
  return succeeds("micromamba", args, { timeout: 10 * MINUTE }) && hasWasmTarget(condaEnv) ? condaEnv : undefined;
}

function installWithRustup() {
  if (!findOnPath("rustup")) return undefined;
  // Behind some firewalls rustup waits for ever.
  say(`Adding the ${WASM_TARGET} target with rustup (at most 3 minutes)`);
  return succeeds("rustup", ["target", "add", WASM_TARGET], { timeout: 3 * MINUTE }) ? process.env : undefined;
}
