// `validate` in wasm on real files, against parsing them and nothing else.
import { validate } from "flowvet";
import { load } from "js-yaml";
import { main } from "../pkg-scripts/shell.mjs";
import { exportedFiles } from "./files.mjs";
import { describeMachine, printTable, timesInTurns } from "./measure.mjs";

await main(() => {
  const files = exportedFiles();
  const formats = [...new Set(files.map(({ format }) => format))];
  console.log(`\nA pass over the files that the parser reads too. ${describeMachine()}\n`);
  printTable(
    formats.map((format) =>
      measure(
        format,
        files.filter((file) => file.format === format),
      ),
    ),
  );
});

/**
 * @param {string} format
 * @param {{ text: string }[]} files
 */
function measure(format, files) {
  /** @type {[string, (text: string) => unknown]} */
  const [parser, parse] = format === "dify" ? ["js-yaml", load] : ["JSON.parse", JSON.parse];
  const texts = files.map(({ text }) => text).filter((text) => succeeds(() => parse(text)));
  const [validateMs, parseMs] = timesInTurns([
    () => texts.forEach((text) => void validate(text)),
    () => texts.forEach((text) => void parse(text)),
  ]);
  return {
    format,
    files: texts.length.toLocaleString("en"),
    MB: (Buffer.byteLength(texts.join("")) / 1e6).toFixed(1),
    "flowvet ms": validateMs.toFixed(1),
    parser,
    "parser ms": parseMs.toFixed(1),
    "times the parser": (validateMs / parseMs).toFixed(2),
  };
}

/** @param {() => unknown} work */
function succeeds(work) {
  try {
    work();
    return true;
  } catch {
    return false;
  }
}
