// The workflows below the folder that `--files` names, or else the examples.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { validate } from "flowvet";
import { Failure, root } from "../pkg-scripts/shell.mjs";

const PRODUCTS = ["dify", "n8n", "flowise", "langflow"];

/** @returns {{ path: string, text: string, format: string }[]} */
export function exportedFiles() {
  const folder = process.argv[2] ?? join(root, "examples");
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) =>
    /\.(json|ya?ml)$/.test(name),
  );
  const files = names.sort().flatMap((name) => {
    const path = join(folder, name);
    const text = readFileSync(path, "utf8");
    const { format } = validate(text);
    return format && PRODUCTS.includes(format) ? [{ path, text, format }] : [];
  });
  if (files.length === 0) throw new Failure(`${folder} has no file of ${PRODUCTS.join(", ")}.`);
  return files;
}
