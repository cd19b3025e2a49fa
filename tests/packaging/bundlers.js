// Bundles files of the app, with no setting that is about wasm.
import { join } from "node:path";
import { promisify } from "node:util";
import { rolldown } from "rolldown";
import { expect } from "vitest";
import webpack from "webpack";
import { app, emptyFolder } from "./installed.js";

/** Gives the folder that holds the output. */
export async function withWebpack(entry, { output, ...settings } = {}) {
  const path = emptyFolder();
  const common = { mode: "production", optimization: { minimize: false }, performance: false };
  const stats = await promisify(webpack)({ ...common, context: app, entry, output: { path, ...output }, ...settings });
  expect(stats.toJson("errors-warnings")).toMatchObject({ errors: [], warnings: [] });
  return path;
}

/** Gives the only chunk. */
export async function withRolldown(entry, { format, ...settings }) {
  const build = await rolldown({ cwd: app, input: join(app, entry), logLevel: "silent", ...settings });
  const { output } = await build.generate({ format, name: "bundle" }).finally(() => build.close());
  expect(output).toHaveLength(1);
  return output[0];
}
