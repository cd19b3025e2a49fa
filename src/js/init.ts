import { editor } from "./editor-module.js";
import type { WasmSource } from "./loading/compile.js";

/** Loads the engine. Await it once before any other call; in Node that is not needed, and does no harm. */
export function init(source?: WasmSource): Promise<void> {
  return editor.load(source);
}
