// npm test
import { installChromium } from "./chromium.mjs";
import { runTool } from "./dependencies.mjs";
import { buildPackage, buildStudio } from "./products.mjs";
import { testWheel } from "./python.mjs";
import { main, run, say } from "./shell.mjs";

await main(async () => {
  await buildPackage();

  // This also builds the native program, which the package's tests compare with the wasm.
  say("Testing the Rust crate");
  run("cargo", ["test", "--quiet"]);

  testWheel();

  say("Testing the package in Node");
  runTool("vitest", ["run", "--project", "package"]);

  buildStudio();
  installChromium();
  say("Testing the studio in Chromium");
  runTool("vitest", ["run", "--project", "studio"]);

  say("Testing the packed tarball in bundlers and hosts");
  runTool("vitest", ["run", "--project", "packaging"]);

  say("All tests pass");
});
