import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { toolPath } from "../../pkg-scripts/dependencies.mjs";
import { root } from "../../pkg-scripts/shell.mjs";
import { withRolldown } from "./bundlers.js";
import { installedPackage, tarball } from "./installed.js";

const { scripts, dependencies, exports } = JSON.parse(readFileSync(join(installedPackage, "package.json"), "utf8"));

test.for(Object.keys(exports).filter((entry) => exports[entry].types))("%s has every condition, in order", (entry) => {
  expect(Object.keys(exports[entry])).toEqual(["types", "workerd", "edge-light", "node", "development", "default"]);
});

test("it holds the built package, with nothing to install or run", () => {
  expect(readdirSync(installedPackage).sort()).toEqual(["LICENSE", "README.md", "dist", "package.json"]);
  expect(Object.keys(scripts).filter((name) => name.endsWith("install"))).toEqual([]);
  expect(dependencies).toBeUndefined();
  // npm runs this one when the unpacked folder is linked.
  expect(spawnSync(scripts.prepare, { cwd: installedPackage, shell: true }).status).toBe(0);
});

test.for([["publint", "run", "--strict"], ["attw"]])("%s finds nothing", ([tool, ...args]) => {
  const command = [toolPath(tool), ...args, tarball];
  const { status, stdout, stderr } = spawnSync(process.execPath, command, { cwd: root, encoding: "utf8" });

  expect(status, stdout + stderr).toBe(0);
});

test.for(["browser", "node"])("a %s bundle of flowvet has no React, LangGraph or runtime", async (platform) => {
  const { moduleIds, imports } = await withRolldown("editor-only.js", { platform, format: "esm", treeshake: false });
  const paths = moduleIds.map((id) => id.split("node_modules").slice(1).join());

  expect(paths).toContainEqual(expect.stringMatching(/wasm.flowvet\.js$/));
  expect([...paths, ...imports].filter((path) => /react|lang(chain|graph)|runtime/.test(path))).toEqual([]);
});

test.for(["browser", "node"])("a %s bundle of flowvet/canvas and its hook has no other module", async (platform) => {
  const { moduleIds } = await withRolldown("canvas-only.js", { platform, format: "esm", treeshake: false });
  const modules = moduleIds.flatMap((id) => /wasm.(flowvet[\w-]*?)(?:-base64)?\.js$/.exec(id)?.[1] ?? []);

  expect(new Set(modules)).toEqual(new Set(["flowvet-canvas"]));
});
