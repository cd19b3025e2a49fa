// The public types must not reach this file: the glue's own types need a newer `lib` than users may have.
import type { Editor } from "../editor-module.js";
import * as glue from "../wasm/flowvet-canvas.js";
import { WasmModule } from "../wasm-module.js";

export const editor: Editor = new WasmModule(
  {
    entry: "flowvet/canvas",
    file: "flowvet-canvas.wasm",
    // Bundlers recognise this very expression, and copy the file that it names.
    url: () => new URL("../wasm/flowvet-canvas.wasm", import.meta.url),
  },
  glue,
);
