// The public types must not reach this file: the glue's own types need a newer `lib` than users may have.
import * as glue from "./wasm/flowvet.js";
import { WasmModule } from "./wasm-module.js";

/** What the calls of `flowvet` and of `flowvet/canvas` go to. */
export type Editor = WasmModule<typeof glue>;

export const editor: Editor = new WasmModule(
  {
    entry: "flowvet",
    file: "flowvet.wasm",
    // Bundlers recognise this very expression, and copy the file that it names.
    url: () => new URL("./wasm/flowvet.wasm", import.meta.url),
  },
  glue,
);
