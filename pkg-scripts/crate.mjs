// Checks of the crate as its users get it.
import { Failure, outputOf, run } from "./shell.mjs";

/** Whatever only the program needs, be it a direct dependency or not. */
const COMMAND_LINE_CRATES =
  /^(adotenv|annotate-snippets|anstream|axum|clap|encoding_rs|hyper|ignore|lsp-server|rmcp|ruff_python_parser|rusqlite|tempfile|tokio|toml)\b/;
const LIBRARY_FEATURES = [["--no-default-features"], ["--no-default-features", "--features", "runtime"]];

export function checkCrate() {
  for (const features of LIBRARY_FEATURES) {
    const tree = outputOf("cargo", ["tree", "--edges", "normal", "--prefix", "none", ...features]);
    if (!tree) throw new Failure("This failed: cargo tree");
    const stray = tree.split("\n").find((line) => COMMAND_LINE_CRATES.test(line));
    if (stray) throw new Failure(`With ${features.join(" ")}, the library still depends on ${stray}.`);
  }
  // The wasm modules are the library with no feature but their own, and with `runtime`.
  const withoutProgram = ["--lib", "--examples", "--no-default-features", "--features", "workspace"];
  run("cargo", ["clippy", "--quiet", ...withoutProgram, "--", "-D", "warnings"]);
  run("cargo", ["doc", "--quiet", "--no-deps"], { env: { ...process.env, RUSTDOCFLAGS: "-D warnings" } });
}
