// npm test
import { installChromium } from "./chromium.mjs";
import { installDependencies, runTool } from "./dependencies.mjs";
import { buildPackage, buildStudio } from "./products.mjs";
import { allOf, main, say, startScript } from "./shell.mjs";

async function buildProducts() {
  installDependencies();
  installChromium();
  buildPackage();
  buildStudio();
}

await main(async () => {
  // The first also builds the native program, which the package's tests compare with the wasm.
  await allOf([startScript("test-native.mjs"), buildProducts()]);

  say("Testing the package in Node, the studio in Chromium, and the packed tarball in bundlers and hosts");
  runTool("vitest", ["run"]);

  say("All tests pass");
});
