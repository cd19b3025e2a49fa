// npm run bench [-- NAME… [--files FOLDER]]: runs benches/NAME.bench.mjs, or all of them, each in a process of its own.
import { readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { installChromium } from "./chromium.mjs";
import { buildPackage, buildStudio } from "./products.mjs";
import { Failure, main, root, run } from "./shell.mjs";

const SUFFIX = ".bench.mjs";

await main(async () => {
  const files = readdirSync(join(root, "benches")).filter((file) => file.endsWith(SUFFIX));
  const known = files.map((file) => file.slice(0, -SUFFIX.length));
  const { values, positionals } = parseArgs({ options: { files: { type: "string" } }, allowPositionals: true });
  const chosen = positionals.length > 0 ? positionals : known;
  const folder = values.files ? [resolve(process.env.INIT_CWD ?? "", values.files)] : [];
  const unknown = chosen.find((name) => !known.includes(name));
  if (unknown) throw new Failure(`There is no benchmark "${unknown}". There are: ${known.join(", ")}.`);

  buildPackage();
  if (chosen.includes("studio")) buildStudio();
  if (chosen.includes("studio") || chosen.includes("cold")) installChromium();
  for (const name of chosen) run(process.execPath, [join("benches", name + SUFFIX), ...folder]);
});
