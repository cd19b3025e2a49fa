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

// Indented, so that lines are compared as well as columns.
const textOf = (workflow) => (typeof workflow === "string" ? workflow : JSON.stringify(workflow, null, 2));

const cases = casesFor("validate").map(([name, { workflow, options }], index) => ({
  name,
  workflow,
  options,
  file: `case-${String(index).padStart(5, "0")}`,
  settings: JSON.stringify(options),
}));

const reportsByFile = new Map();

/** One run of the program checks all the cases that have the same options. */
function nativeReport({ file, settings, options: { environment, config = {} } }) {
  if (reportsByFile.has(file)) return reportsByFile.get(file);
  const alike = cases.filter((other) => other.settings === settings);
  for (const other of alike) writeFileSync(join(scratch, other.file), textOf(other.workflow));
  writeFileSync(join(scratch, "environment.json"), JSON.stringify(environment));
  writeFileSync(join(scratch, "config.json"), JSON.stringify(config));
  const files = alike.map((other) => other.file);
  const args = ["check", ...files, "--env", "environment.json", "--config", "config.json", "--format", "json"];
  const { error, stdout, stderr } = spawnSync(program, args, { cwd: scratch, encoding: "utf8", maxBuffer: Infinity });
  const reports = stdout?.trimEnd().split("\n");
  if (error || reports.length !== files.length) throw error ?? new Error(stderr);
  for (const [index, report] of reports.entries()) reportsByFile.set(files[index], report);
  return reportsByFile.get(file);
}

test.each(cases)("$name", async (entry) => {
  const { workflow, options, file } = entry;
  const text = textOf(workflow);

  expect(nativeReport(entry)).toBe(JSON.stringify(validate(text, { ...options, file })));
  expect(await served("/validate", { workflow: text, ...options })).toBe(JSON.stringify(validate(text, options)));
  // An object has no locations.
  expect(await served("/validate", { workflow, ...options })).toBe(JSON.stringify(validate(workflow, options)));
});

test.each(casesFor("checkClaims"))("%s", async (_name, { claims, findings, config }) => {
  const check = JSON.stringify(checkClaims({ claims, findings }, { config }));

  expect(await served("/claims", { claims, findings, config })).toBe(check);
});
