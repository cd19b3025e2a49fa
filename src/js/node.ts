// The entry under the "node" export condition: the same API, already loaded.
import { readFileSync } from "node:fs";
import { editor, editorUrl } from "./editor-module.js";

editor.loadSync(readFileSync(editorUrl()));

export * from "./index.js";
