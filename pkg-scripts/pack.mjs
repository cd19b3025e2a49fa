// npm run pack:release -- [--out FOLDER] [PLATFORM=PROGRAM…]: packs the built package, and a package for each program.
import { existsSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { Failure, main, root, say } from "./shell.mjs";

/** @param {string} path */
const fromCaller = (path) => resolve(process.env.INIT_CWD ?? "", path);

await main(async () => {
  const { values, positionals } = parseArgs({ options: { out: { type: "string" } }, allowPositionals: true });
  const destination = fromCaller(values.out ?? ".");
  const programs = positionals.map(parseProgram);

  if (!existsSync(join(root, "dist/launcher")))
    throw new Failure("The package is not built. Run `npm run build` first.");
  // Loaded late, because it reads the table of platforms from the built package.
  const { packMain, packPlatform } = await import("./release-packages.mjs");
  for (const { platform, program } of programs) say(`Packed ${packPlatform(platform, program, destination)}`);
  say(`Packed ${packMain(destination)}`);
});

/** @param {string} argument */
function parseProgram(argument) {
  const [, platform, path] = /^([^=]+)=(.+)$/.exec(argument) ?? [];
  if (!platform || !path) throw new Failure(`Write "${argument}" as PLATFORM=PROGRAM, such as linux-x64=bin/flowvet.`);
  const program = fromCaller(path);
  if (!statSync(program, { throwIfNoEntry: false })?.isFile()) throw new Failure(`There is no file ${program}.`);
  return { platform, program };
}
