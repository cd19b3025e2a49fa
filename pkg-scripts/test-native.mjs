// The part of `npm test` that needs no wasm.
import { constants, getPriority, setPriority } from "node:os";
import { testWheel } from "./python.mjs";
import { main, run, say } from "./shell.mjs";

await main(() => {
  // The wasm is built meanwhile, and takes longer. It can use only one core, so it must have that in full.
  setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
  say("Testing the Rust crate");
  run("cargo", ["test", "--quiet"]);
  testWheel();
});
