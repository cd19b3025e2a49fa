// npm run lint
import { checkGitHubFiles } from "./actionlint.mjs";
import { checkCrate } from "./crate.mjs";
import { runTool } from "./dependencies.mjs";
import { buildPackage } from "./products.mjs";
import { lintPython } from "./python.mjs";
import { main, run, say } from "./shell.mjs";
import { wasmToolchain } from "./toolchain.mjs";
import { cargoArguments, WASM_MODULES } from "./wasm.mjs";

const DENY_WARNINGS = ["--", "-D", "warnings"];

await main(async () => {
  // The studio and the benchmarks are checked against the package's built types.
  await buildPackage();

  say("Checking the Rust: rustfmt, and clippy natively and for wasm");
  run("cargo", ["fmt", "--check", "--all"]);
  for (const folder of ["pkg-scripts/bindgen", "fuzz"])
    run("cargo", ["fmt", "--check", "--manifest-path", `${folder}/Cargo.toml`]);
  run("cargo", ["clippy", "--quiet", "--workspace", "--all-targets", ...DENY_WARNINGS]);
  for (const { features } of WASM_MODULES) {
    // In one folder, so that what they share is checked once.
    const module = cargoArguments({ name: "lint", features });
    run("cargo", ["clippy", "--quiet", ...module, ...DENY_WARNINGS], { env: wasmToolchain() });
  }

  say("Checking the library: without the command line, and its documentation");
  checkCrate();

  say("Checking the JavaScript: Biome and tsc");
  runTool("biome", ["ci", "--error-on-warnings"]);
  runTool("tsc", ["--project", "tsconfig.json"]);
  runTool("tsc", ["--project", "www/tsconfig.json"]);
  runTool("tsc", ["--project", "examples/react-flow/tsconfig.json"]);

  lintPython();
  checkGitHubFiles();

  say("No lint");
});
