// The public types must not reach this file: the glue's own types need a newer `lib` than users may have.
import * as glue from "./wasm/flowvet.js";
import { WasmModule } from "./wasm-module.js";

export const editor = new WasmModule("flowvet", glue);

/** Bundlers recognise this very expression, and copy the file that it names. */
export function editorUrl(): URL {
  return new URL("./wasm/flowvet.wasm", import.meta.url);
}
