import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { withRolldown, withWebpack } from "./bundlers.js";
import { app, emptyFolder, WORKS } from "./installed.js";

const READY = { withoutInit: WORKS, withInit: WORKS };

const node = (cwd, ...args) => JSON.parse(execFileSync(process.execPath, args, { cwd, encoding: "utf8" }));

function runAlone(code, format) {
  const folder = emptyFolder();
  const file = format === "esm" ? "server.mjs" : "server.cjs";
  writeFileSync(join(folder, file), code);
  return node(folder, file);
}

test("an import is ready at once, whether or not Node is in development", () => {
  expect(node(app, "server.js")).toEqual(READY);
  expect(node(app, "--conditions=development", "server.js")).toEqual(READY);
});

test("so is a require", () => {
  expect(node(app, "--no-warnings", "--print", "require('flowvet').validate('[').ok")).toBe(false);
});

test.for(["esm", "cjs"])("Rolldown's %s bundle runs alone in an empty folder", async (format) => {
  const { code } = await withRolldown("server.js", { platform: "node", format });

  expect(runAlone(code, format)).toEqual(READY);
});

test.for(["esm", "cjs"])("webpack's %s bundle runs alone in an empty folder", async (format) => {
  const esm = { experiments: { outputModule: true }, output: { filename: "main.js", module: true } };
  const folder = await withWebpack("./server.js", { target: "node20", ...(format === "esm" && esm) });

  expect(runAlone(readFileSync(join(folder, "main.js")), format)).toEqual(READY);
});

test("the hook renders in a bundle that runs alone, with no report yet", async () => {
  const { code } = await withRolldown("hook-on-server.js", { platform: "node", format: "cjs" });

  expect(runAlone(code, "cjs")).toBeNull();
});
