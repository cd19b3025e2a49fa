// Checks flows exported from Flowise: `npm run build`, then `node examples/flowise/check.mjs FILE…`.
import { readFileSync } from "node:fs";
import { describeFlow, validate } from "flowvet";
import { describe, environment } from "./flowise.mjs";

const files = process.argv.slice(2);
if (files.length === 0) {
  console.error("Usage: node check.mjs FILE…");
  process.exitCode = 2;
}

for (const file of files) {
  try {
    const flow = JSON.parse(readFileSync(file, "utf8"));
    const { ok, issues } = validate(describeFlow(flow, describe), { environment });
    if (issues.length === 0) console.log(`${file}: no issues`);
    for (const { severity, rule, message } of issues) console.log(`${file}: ${severity} ${rule}: ${message}`);
    if (!ok) process.exitCode ||= 1;
  } catch (error) {
    console.error(`${file}: ${error instanceof Error ? error.message : error}`);
    process.exitCode = 2;
  }
}
