// npm run lint
import { checkGitHubFiles } from "./actionlint.mjs";
import { runTool } from "./dependencies.mjs";
import { buildPackage } from "./products.mjs";
import { lintPython } from "./python.mjs";
import { allOf, main, say, startScript } from "./shell.mjs";
import { lintWasm } from "./wasm.mjs";

async function lintTheRest() {
  // The studio and the benchmarks are checked against the package's built types.
  buildPackage();

  say("Checking the Rust with clippy for wasm");
  lintWasm();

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
