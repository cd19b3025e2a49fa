// npm run lint
import { checkGitHubFiles } from "./actionlint.mjs";
import { runTool } from "./dependencies.mjs";
import { buildPackage } from "./products.mjs";
import { lintPython } from "./python.mjs";
import { allOf, main, run, say, startScript } from "./shell.mjs";
import { wasmToolchain } from "./toolchain.mjs";
import { cargoArguments } from "./wasm.mjs";

async function lintTheRest() {
  // The studio and the benchmarks are checked against the package's built types.
  await buildPackage();

  say("Checking the Rust with clippy for wasm");
  // A format's feature hides no code from clippy, so the module for canvases needs no pass of its own.
  for (const features of ["wasm", "wasm,runtime", "wasm-dev"]) {
    // In one folder, so that what they share is checked once.
    const module = cargoArguments({ name: "lint", features });
    run("cargo", ["clippy", "--quiet", ...module, "--", "-D", "warnings"], { env: wasmToolchain() });
  }

  say("Checking the JavaScript: Biome and tsc");
  runTool("biome", ["ci", "--error-on-warnings"]);
  runTool("tsc", ["--project", "tsconfig.json"]);
  runTool("tsc", ["--project", "www/tsconfig.json"]);
  runTool("tsc", ["--project", "examples/react-flow/tsconfig.json"]);

  lintPython();
  checkGitHubFiles();
}

await main(async () => {
  await allOf([startScript("lint-native.mjs"), lintTheRest()]);
  say("No lint");
});
