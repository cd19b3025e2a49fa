// The worst shapes in wasm and natively, each in a new process under a cap. It needs Linux's prlimit and GNU time.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { shapes } from "./hostile.mjs";
import { describeMachine, printTable } from "./measure.mjs";
import { buildProgram } from "./program.mjs";

const CAP_SECONDS = 20;
const CAP_BYTES = 1 << 30;
const WASM_PAGE = 1 << 16;

const program = buildProgram();
const folder = mkdtempSync(join(tmpdir(), "flowvet-limits-"));
const [workflow = "", environment = "", config = ""] = ["workflow", "environment", "config"].map((name) =>
  join(folder, `${name}.json`),
);

try {
  console.log(`\nOne first call each, capped at ${CAP_SECONDS} s and 1 GiB. ${describeMachine()}\n`);
  printTable(Object.entries(shapes).map(([name, shape]) => measure(name, shape)));
} finally {
  rmSync(folder, { recursive: true });
}

/**
 * @param {string} name
 * @param {(scale: number) => import("./hostile.mjs").Hostile} shape
 */
function measure(name, shape) {
  const [tenth, whole] = [run(shape(0.1)), run(shape(1))];
  if (whole.wasm.answer !== whole.native.answer) throw new Error(`${name}: the two builds disagree`);
  return {
    shape: name,
    answer: whole.wasm.answer,
    "wasm s": whole.wasm.seconds.toFixed(2),
    "wasm MB": whole.wasm.megabytes.toFixed(0),
    "native s": whole.native.seconds.toFixed(2),
    "native MB": whole.native.megabytes.toFixed(0),
    "native, times a tenth": (whole.native.seconds / tenth.native.seconds).toFixed(0),
  };
}

/** @param {import("./hostile.mjs").Hostile} given */
function run(given) {
  writeFileSync(workflow, JSON.stringify(given.workflow));
  writeFileSync(environment, JSON.stringify(given.environment ?? {}));
  writeFileSync(config, JSON.stringify(given.config ?? {}));
  return { wasm: inWasm(), native: natively() };
}

function inWasm() {
  const script = join(import.meta.dirname, "first-call.mjs");
  const cap = `--wasm-max-mem-pages=${CAP_BYTES / WASM_PAGE}`;
  const { report, seconds, megabytes } = JSON.parse(
    capped([process.execPath, cap, script, workflow, environment, config]).stdout,
  );
  return { answer: answerOf(report), seconds: Number(seconds), megabytes: Number(megabytes) };
}

function natively() {
  const check = [program, "check", workflow, "--env", environment, "--config", config, "--format", "json"];
  const start = performance.now();
  const { stdout, stderr } = capped([`--as=${CAP_BYTES}`, "time", "--quiet", "--format=%M", ...check]);
  const seconds = (performance.now() - start) / 1000;
  return { answer: answerOf(JSON.parse(stdout)), seconds, megabytes: (Number(stderr) * 1024) / 1e6 };
}

/** @param {string[]} command */
function capped(command) {
  const ended = spawnSync("prlimit", [`--cpu=${CAP_SECONDS}`, ...command], { encoding: "utf8", maxBuffer: CAP_BYTES });
  if (!ended.stdout) throw new Error(`There was no report from ${command.join(" ")}: ${ended.error ?? ended.stderr}`);
  return ended;
}

/** @param {{ issues: { rule: string }[], suppressed: unknown[], omitted: number }} report */
function answerOf({ issues, suppressed, omitted }) {
  if (issues.some((issue) => issue.rule === "limit-exceeded")) return "`limit-exceeded`";
  return `${(issues.length + suppressed.length + omitted).toLocaleString("en")} found`;
}
