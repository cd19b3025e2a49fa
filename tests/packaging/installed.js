// The app that has the tarball installed.
import { mkdtempSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { inject } from "vitest";

const { scratch, tarball, app } = inject("installed");

export { app, tarball };

export const installedPackage = join(app, "node_modules/flowvet");

/** What app/call-all.js gives when all modules work. */
export const WORKS = { rule: "syntax", format: "canvas", greeting: "Hello, Ada" };

export const wasmBytes = (file) => readFileSync(join(installedPackage, "dist/wasm", file));

/** A folder from which no node_modules can be reached. */
export const emptyFolder = () => mkdtempSync(join(scratch, "empty-"));
