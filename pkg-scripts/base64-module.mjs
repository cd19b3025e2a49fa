// A wasm module as JavaScript, which every bundler carries along, for the "node" and "development" entries.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { glueFolder } from "./wasm.mjs";

/** @param {string} name */
export function writeBase64Module(name) {
  const base64 = readFileSync(join(glueFolder, `${name}.wasm`), "base64");
  writeFileSync(join(glueFolder, `${name}-base64.js`), `export default "${base64}";\n`);
  writeFileSync(join(glueFolder, `${name}-base64.d.ts`), "declare const base64: string;\nexport default base64;\n");
}
