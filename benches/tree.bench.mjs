// The program on a tree of real files, on one core and on all. It needs Linux's taskset and GNU time.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { extname, join } from "node:path";
import { Failure, main } from "../pkg-scripts/shell.mjs";
import { exportedFiles } from "./files.mjs";
import { describeMachine, fastestMs, printTable } from "./measure.mjs";
import { buildProgram } from "./program.mjs";

await main(() => {
  const [program, files] = [buildProgram(), exportedFiles()];
  const rows = [1000, 10_000].flatMap((count) => {
    const folder = mkdtempSync(join(tmpdir(), "flowvet-tree-"));
    try {
      const megabytes = fill(folder, files, count) / 1e6;
      const cores = count === 1000 ? [1, availableParallelism()] : [availableParallelism()];
      return cores.map((cores) => ({
        files: count.toLocaleString("en"),
        MB: megabytes.toFixed(0),
        ...measure(program, folder, count, cores),
      }));
    } finally {
      rmSync(folder, { recursive: true });
    }
  });
  console.log(`\nFastest run of \`flowvet check FOLDER --format json\`. ${describeMachine()}\n`);
  printTable(rows);
});

/**
 * Takes the files at even steps, and some twice if there are too few. Gives the bytes.
 * @param {string} folder
 * @param {{ path: string, text: string }[]} files
 * @param {number} count
 */
function fill(folder, files, count) {
  let bytes = 0;
  for (let index = 0; index < count; index++) {
    const { path = "", text = "" } = files[Math.floor((index * files.length) / count)] ?? {};
    writeFileSync(join(folder, index + extname(path)), text);
    bytes += Buffer.byteLength(text);
  }
  return bytes;
}

/**
 * @param {string} program
 * @param {string} folder
 * @param {number} count
 * @param {number} cores
 */
function measure(program, folder, count, cores) {
  const check = [program, "check", folder, "--format", "json"];
  const command = ["--cpu-list", `0-${cores - 1}`, "time", "--quiet", "--format=%M", ...check];
  let kilobytes = 0;
  const ms = fastestMs(() => {
    const { status, stderr } = spawnSync("taskset", command, { encoding: "utf8", stdio: ["ignore", "ignore", "pipe"] });
    if (status !== 0 && status !== 1) throw new Failure(`The check failed: ${stderr}`);
    kilobytes = Math.max(kilobytes, Number(stderr.trim().split("\n").at(-1)));
  });
  return {
    cores: String(cores),
    seconds: (ms / 1000).toFixed(2),
    "files a second": Math.round((count * 1000) / ms).toLocaleString("en"),
    "peak MB": ((kilobytes * 1024) / 1e6).toFixed(0),
  };
}
