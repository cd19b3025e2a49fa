// The part of `npm run lint` that needs no wasm.
import { checkCrate } from "./crate.mjs";
import { main, run, say } from "./shell.mjs";

await main(() => {
  say("Checking the Rust: rustfmt and clippy");
  run("cargo", ["fmt", "--check", "--all"]);
  for (const folder of ["pkg-scripts/bindgen", "fuzz"])
    run("cargo", ["fmt", "--check", "--manifest-path", `${folder}/Cargo.toml`]);
  run("cargo", ["clippy", "--quiet", "--workspace", "--all-targets", "--", "-D", "warnings"]);

  say("Checking the library: without the command line, and its documentation");
  checkCrate();
});
