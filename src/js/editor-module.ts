import * as glue from "./wasm/flowvet.js";
import { WasmModule, type WasmSource } from "./wasm-module.js";

export const editor = new WasmModule("flowvet", glue);

/** Bundlers recognise this very expression, and copy the file that it names. */
export function editorUrl(): URL {
  return new URL("./wasm/flowvet.wasm", import.meta.url);
}

/** Loads the engine. Await it once before any other call; in Node that is not needed, and does no harm. */
export function init(source: WasmSource = editorUrl()): Promise<void> {
  return editor.load(source);
}
