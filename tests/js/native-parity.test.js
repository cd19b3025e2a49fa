// The same text must get the same report from the wasm and from the native program, which `cargo test` builds.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { validate } from "flowvet";
import { afterAll, expect, test } from "vitest";
import { executableName, root } from "../../pkg-scripts/shell.mjs";
import { casesFor } from "./cases.js";

const program = resolve(root, process.env.CARGO_TARGET_DIR ?? "target", "debug", executableName("flowvet"));
const scratch = mkdtempSync(join(tmpdir(), "flowvet-parity-"));
afterAll(() => rmSync(scratch, { recursive: true }));

function nativeReport(text, { environment, config = {} }) {
  const [environmentFile, configFile] = [join(scratch, "environment.json"), join(scratch, "config.json")];
  writeFileSync(environmentFile, JSON.stringify(environment));
  writeFileSync(configFile, JSON.stringify(config));
  const args = ["check", "-", "--env", environmentFile, "--config", configFile, "--format", "json"];
  const { error, stdout, stderr } = spawnSync(program, args, { input: text, encoding: "utf8" });
  if (error || !stdout) throw error ?? new Error(stderr);
  return stdout.trimEnd();
}

test.each(casesFor("validate"))("%s", (_name, { workflow, options }) => {
  // Indented, so that lines are compared as well as columns.
  const text = typeof workflow === "string" ? workflow : JSON.stringify(workflow, null, 2);

  expect(JSON.stringify(validate(text, options))).toBe(nativeReport(text, options));
});
