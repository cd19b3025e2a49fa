import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { rules } from "flowvet";
import { expect, test } from "vitest";
import { toolPath } from "../../pkg-scripts/dependencies.mjs";
import { root } from "../../pkg-scripts/shell.mjs";

const declarationsIn = (file) => readFileSync(join(root, "dist", file), "utf8").replace(/\/\*.*?\*\/|\/\/[^\n]*/gs, "");

test("no public type is any", () => {
  const files = readdirSync(join(root, "dist"), { recursive: true });
  const declarations = files.filter((file) => file.endsWith(".d.ts") && !file.startsWith(join("wasm", "flowvet")));

  expect(declarations).toContain(join("generated", "types.d.ts"));
  expect(declarations.filter((file) => /(?<!")\bany\b/.test(declarationsIn(file)))).toEqual([]);
});

test("RuleId is the union of the engine's rule ids", () => {
  const [, union] = declarationsIn("generated/types.d.ts").match(/type RuleId =([^;]*);/);
  const members = union.match(/(?<=")[a-z-]+(?=")/g);
  const ids = rules().map((rule) => rule.id);

  expect(members.sort()).toEqual(ids.sort());
});

test("a user's strict TypeScript compiles against the package", () => {
  const settings = ["--ignoreConfig", "--noEmit", "--strict", "--module", "nodenext", "--target", "es2022"];
  const args = [toolPath("tsc"), ...settings, "tests/js/user-program.ts"];
  const { stdout, status } = spawnSync(process.execPath, args, { cwd: root, encoding: "utf8" });

  expect({ stdout, status }).toEqual({ stdout: "", status: 0 });
});
