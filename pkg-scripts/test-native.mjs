// The part of `npm test` that needs no wasm.
import { constants, getPriority, setPriority } from "node:os";
import { installPythonTools, testWheel } from "./python.mjs";
import { main, run, say } from "./shell.mjs";

await main(() => {
  // The wasm is built meanwhile, and takes longer. It can use only one core, so it must have that in full.
  setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
  installPythonTools();
  say("Testing the Rust crate");
  run("cargo", ["test", "--quiet"]);
  testWheel();
});
