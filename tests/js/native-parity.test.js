// A workflow must get the same report from the wasm, the command line and HTTP. `cargo test` builds the program.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { validate } from "flowvet";
import { checkClaims } from "flowvet/runtime";
import { afterAll, expect, test } from "vitest";
import { startServer } from "../../pkg-scripts/server.mjs";
import { executableName, root } from "../../pkg-scripts/shell.mjs";
import { casesFor } from "./cases.js";

const program = resolve(root, process.env.CARGO_TARGET_DIR ?? "target", "debug", executableName("flowvet"));
const scratch = mkdtempSync(join(tmpdir(), "flowvet-parity-"));
afterAll(() => rmSync(scratch, { recursive: true }));
const server = await startServer(program);
afterAll(server.stop);

async function served(path, body) {
  const response = await fetch(server.url + path, { method: "POST", body: JSON.stringify(body) });
  expect(response.status).toBe(200);
  return response.text();
}

function nativeReport(text, { environment, config = {} }) {
  const [environmentFile, configFile] = [join(scratch, "environment.json"), join(scratch, "config.json")];
  writeFileSync(environmentFile, JSON.stringify(environment));
  writeFileSync(configFile, JSON.stringify(config));
  const args = ["check", "-", "--env", environmentFile, "--config", configFile, "--format", "json"];
  const { error, stdout, stderr } = spawnSync(program, args, { input: text, encoding: "utf8" });
  if (error || !stdout) throw error ?? new Error(stderr);
  return stdout.trimEnd();
}

test.each(casesFor("validate"))("%s", async (_name, { workflow, options }) => {
  // Indented, so that lines are compared as well as columns.
  const text = typeof workflow === "string" ? workflow : JSON.stringify(workflow, null, 2);

  const report = JSON.stringify(validate(text, options));

  expect(nativeReport(text, options)).toBe(report);
  expect(await served("/validate", { workflow: text, ...options })).toBe(report);
  // An object has no locations.
  expect(await served("/validate", { workflow, ...options })).toBe(JSON.stringify(validate(workflow, options)));
});

test.each(casesFor("checkClaims"))("%s", async (_name, { claims, findings, config }) => {
  const check = JSON.stringify(checkClaims({ claims, findings }, { config }));

  expect(await served("/claims", { claims, findings, config })).toBe(check);
});
