// first-call.mjs WORKFLOW ENVIRONMENT CONFIG: one `validate` in a new module, with its time and memory, as JSON.
import { readFileSync } from "node:fs";
import { validate } from "flowvet";
import { wasmMegabytes } from "./wasm-memory.mjs";

const [workflow = "", environment = "", config = ""] = process.argv.slice(2).map((file) => readFileSync(file, "utf8"));
const start = performance.now();
const report = validate(workflow, { environment: JSON.parse(environment), config: JSON.parse(config) });
const seconds = (performance.now() - start) / 1000;
console.log(JSON.stringify({ report, seconds, megabytes: wasmMegabytes() }));
