// The public types must not reach this file: the glue's own types need a newer `lib` than users may have.
import * as glue from "../wasm/flowvet-runtime.js";
import { WasmModule } from "../wasm-module.js";

export const runtime = new WasmModule(
  {
    entry: "flowvet/runtime",
    file: "flowvet-runtime.wasm",
    // Bundlers recognise this very expression, and copy the file that it names.
    url: () => new URL("../wasm/flowvet-runtime.wasm", import.meta.url),
  },
  glue,
);
