// Finds the native program in the package for this platform.
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { nameOf, PLATFORMS, packageOf, programOf } from "./platforms.js";

const require = createRequire(import.meta.url);

export const BUILD_IT =
  "You can build the program with Rust: run `cargo install --path .` in a checkout of flowvet.\n" +
  'The JavaScript API, `import { validate } from "flowvet"`, works without the program.';

/** Gives the program's path, or what is wrong and what to do about it. */
export function findProgram(): { program: string } | { problem: string } {
  const here = { os: process.platform, cpu: process.arch };
  const platform = PLATFORMS.find((known) => nameOf(known) === nameOf(here));
  if (!platform) return unsupported(nameOf(here));

  const name = packageOf(platform);
  const wanted = versionIn("../../package.json");
  const install = `Install ${name}@${wanted} beside flowvet, or install flowvet again with its optional dependencies.`;
  const manifest = resolve(`${name}/package.json`);
  if (!manifest) {
    if (platform.libc && !hasGlibc()) return unsupported(`${nameOf(here)} without glibc`);
    return { problem: `The program is in the package ${name}, which is not installed.\n${install}\n${BUILD_IT}` };
  }

  // Another version could judge a workflow differently from the JavaScript API beside it.
  const found = versionIn(manifest);
  if (found !== wanted) return { problem: `flowvet is at ${wanted}, but ${name} is at ${found}.\n${install}` };
  return { program: join(dirname(manifest), programOf(platform)) };
}

function unsupported(name: string) {
  const known = PLATFORMS.map((platform) => nameOf(platform) + (platform.libc ? ` (${platform.libc})` : ""));
  return { problem: `There is no ready-made program for ${name}, only for ${known.join(", ")}.\n${BUILD_IT}` };
}

function resolve(specifier: string) {
  try {
    return require.resolve(specifier);
  } catch {
    return undefined;
  }
}

function versionIn(manifest: string): string {
  return require(manifest).version;
}

/** A report is slow to make, so this is asked only to explain a failure. */
function hasGlibc() {
  const { header } = process.report.getReport() as { header: { glibcVersionRuntime?: string } };
  return header.glibcVersionRuntime !== undefined;
}
