// `validate` in wasm on a folder of n8n's files, against n8n-mcp's validator and against JSON.parse.
import { validate } from "flowvet";
import { Failure, main } from "../pkg-scripts/shell.mjs";
import { exportedFiles } from "./files.mjs";
import { describeMachine, printTable, timesInTurns } from "./measure.mjs";
import { loadN8nMcp } from "./n8n-mcp.mjs";

const RIVAL_PASSES = 3;

await main(async () => {
  const texts = exportedFiles().flatMap(({ format, text }) => (format === "n8n" ? [text] : []));
  if (texts.length === 0) throw new Failure("The folder has no workflow of n8n.");

  const [validateMs, parseMs] = timesInTurns([
    () => texts.map((text) => validate(text)),
    () => texts.map((text) => JSON.parse(text)),
  ]);
  const rival = await loadN8nMcp();
  let rivalMs = Infinity;
  for (let pass = 0; pass < RIVAL_PASSES; pass++) {
    const start = performance.now();
    for (const text of texts) await rival(text);
    rivalMs = Math.min(rivalMs, performance.now() - start);
  }

  console.log(`\nn8n's files, a pass over all of them. ${describeMachine()}\n`);
  printTable([
    {
      files: texts.length.toLocaleString("en"),
      "flowvet ms": validateMs.toFixed(2),
      "n8n-mcp ms": rivalMs.toFixed(0),
      "times faster": (rivalMs / validateMs).toFixed(0),
      "JSON.parse ms": parseMs.toFixed(2),
      "times JSON.parse": (validateMs / parseMs).toFixed(1),
    },
  ]);
});
