// npm run fuzz [-- TARGET…]: runs each target in fuzz/, or all of them, for FLOWVET_FUZZ_SECONDS (600).
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Failure, main, root, run, succeeds } from "./shell.mjs";

/** @typedef {Record<string, any>} Case */

const cases = filesIn("tests/conformance", ".json").flatMap((text) => /** @type {Case[]} */ (JSON.parse(text)));
const samples = [...filesIn("www/src/examples", ".yaml"), ...filesIn("examples", ".yaml")];
const workflows = [...cases.filter((entry) => entry.workflow), ...samples.map((workflow) => ({ workflow }))];

const PRODUCTS = ["dify", "n8n", "flowise", "langflow"];
const exported = cases.filter((entry) => entry.workflow && PRODUCTS.includes(entry.name.split("/")[0]));
const examples = PRODUCTS.flatMap((product) => filesIn(`examples/${product}`, ""));
const tables = filesIn("tests/tables", ".json").flatMap((text) => /** @type {Case[]} */ (JSON.parse(text)));

const EDITS = [
  { op: "setField", step: "a", field: "goal", value: "Use {b}." },
  { op: "connectHandles", from: "a", to: "b", sourceHandle: "yes" },
  { op: "rename", symbol: { step: "a" }, to: "c" },
  { op: "renameKey", path: "/nodes/0/id", to: "name" },
  { op: "replaceWords", path: "/nodes/0/id", start: 0, old: "", new: "x" },
  { op: "append", step: "a", field: "tools", item: "http" },
  { op: "setOutputs", outputs: ["a"] },
  { op: "setEnvironment", environment: { tools: [] } },
];

/**
 * Each target's first inputs, as their parts.
 * @type {Record<string, unknown[][]>}
 */
const SEEDS = {
  document: [
    ...workflows.filter((_, index) => index % 10 === 0).map((entry) => [entry.workflow, { name: "a: b" }]),
    ...samples.map((text) => [text, "two\nlines"]),
    ["a: &a {b: [1, 'c']} # d\n<<: *a\n? e\n: |+\n  f\n\ng: !!str 1\nh:\n- >-\n  i\n- \"\\u00e9\"", { a: { b: [2] } }],
  ],
  expressions: [...new Set(textsIn(cases).filter((text) => /[{(=<>]/.test(text) && text.length < 80))].map((text) => [
    text,
  ]),
  claims: [
    ...cases.filter((entry) => entry.claims).map((entry) => [textsIn(entry.claims).join(" "), entry.findings]),
    ...filesIn("tests/narratives", ".json").flatMap((text) => textsIn(JSON.parse(text)).map((claim) => [claim])),
  ],
  exports: [...examples, ...exported.map((entry) => entry.workflow)].map((file, index) => [file, `a${index}\n!`]),
  scanners: [...new Set(textsIn(exported).filter((text) => /[{$]/.test(text) && !text.includes("œ")))].flatMap(
    (text, index) => Array.from({ length: 8 }, (_, turn) => [String(index + 5 * turn), text]),
  ),
  tables: tables.flatMap(({ table, ...rest }) => {
    const csv = table.csv ?? [Object.keys(table.rows[0]), ...table.rows.map(Object.values)].join("\n");
    return [",", ";", "\t", " | "].map((mark) => [csv.replaceAll(",", mark), textsIn(rest).join(" ")]);
  }),
  gate: workflows.map((/** @type {Case} */ entry) => [entry.workflow, environmentOf(entry), entry.config]),
  edits: workflows.map((entry, index) => {
    const lines = [`a${index}`, "!", JSON.stringify(EDITS[index % EDITS.length]), `b${index}`];
    return [entry.workflow, environmentOf(entry), lines.join("\n")];
  }),
};

await main(() => {
  const known = Object.keys(SEEDS);
  const chosen = process.argv.length > 2 ? process.argv.slice(2) : known;
  const unknown = chosen.find((name) => !known.includes(name));
  if (unknown) throw new Failure(`There is no fuzz target "${unknown}". There are: ${known.join(", ")}.`);
  if (!succeeds("cargo", ["fuzz", "--version"])) throw new Failure("Fuzzing needs `cargo install cargo-fuzz`.");

  // The native build has no unsafe code, and without a sanitizer stable Rust will do.
  const build = ["--sanitizer", "none", "--codegen-units", "16"];
  const seconds = process.env.FLOWVET_FUZZ_SECONDS ?? "600";
  const bounds = [`-max_total_time=${seconds}`, "-max_len=12000", "-timeout=10", "-rss_limit_mb=1024"];
  for (const name of chosen) {
    writeSeeds(name);
    run("cargo", ["fuzz", "run", ...build, name, "--", "-dict=fuzz/words.dict", ...bounds]);
  }
});

/** @param {string} target */
function writeSeeds(target) {
  const folder = join(root, "fuzz/corpus", target);
  mkdirSync(folder, { recursive: true });
  for (const [index, parts] of (SEEDS[target] ?? []).entries()) {
    const texts = parts.map((part) => (typeof part === "string" ? part : JSON.stringify(part ?? {})));
    writeFileSync(join(folder, `seed-${index}`), texts.join("␞"));
  }
}

/** @param {Case} entry */
function environmentOf({ environment }) {
  return { ...environment, extends: undefined };
}

/**
 * @param {string} folder
 * @param {string} suffix
 */
function filesIn(folder, suffix) {
  const names = readdirSync(join(root, folder), { recursive: true, encoding: "utf8" });
  return names.filter((name) => name.endsWith(suffix)).map((name) => readFileSync(join(root, folder, name), "utf8"));
}

/**
 * @param {unknown} value
 * @returns {string[]}
 */
function textsIn(value) {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value ? Object.values(value).flatMap(textsIn) : [];
}
