// The conformance cases, which the Rust tests run too.
import { readdirSync, readFileSync } from "node:fs";
import { bundledEnvironment } from "flowvet";

const folder = new URL("../conformance/", import.meta.url);
const cases = readdirSync(folder)
  .filter((name) => !name.endsWith(".md"))
  .flatMap((format) => readdirSync(new URL(format, folder)).map((file) => `${format}/${file}`))
  .filter((file) => file.endsWith(".json"))
  .flatMap((file) => JSON.parse(readFileSync(new URL(file, folder), "utf8")));

/** The cases of one call, as `[name, case]` for `test.each`, each with the `options` to call it with. */
export function casesFor(call) {
  const chosen = cases.filter((entry) => entry.call === call);
  if (chosen.length === 0) throw new Error(`There are no conformance cases for ${call}.`);
  return chosen.map((entry) => [
    entry.name,
    { ...entry, options: { environment: environmentOf(entry), config: entry.config } },
  ]);
}

function environmentOf({ environment = {} }) {
  const { extends: name, ...own } = environment;
  if (!name) return own;
  const base = bundledEnvironment(name);
  return { ...base, ...own, tools: [...base.tools, ...(own.tools ?? [])] };
}
