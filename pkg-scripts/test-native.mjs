// The part of `npm test` that needs no wasm.
import { testWheel } from "./python.mjs";
import { main, run, say } from "./shell.mjs";

await main(() => {
  say("Testing the Rust crate");
  run("cargo", ["test", "--quiet"]);
  testWheel();
});
