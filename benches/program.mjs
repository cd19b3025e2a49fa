// The release build of the native program.
import { resolve } from "node:path";
import { executableName, root, run } from "../pkg-scripts/shell.mjs";

/** Gives its path. */
export function buildProgram() {
  run("cargo", ["build", "--quiet", "--release"]);
  return resolve(root, process.env.CARGO_TARGET_DIR ?? "target", "release", executableName("flowvet"));
}
