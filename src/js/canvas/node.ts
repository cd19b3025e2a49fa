// The entry under the "node" export condition: the same API, already loaded.
// It reads no file, so that it still works when bundled and moved.
import { Buffer } from "node:buffer";
import base64 from "../wasm/flowvet-canvas-base64.js";
import { editor } from "./module.js";

editor.preload(Buffer.from(base64, "base64"));

export * from "./index.js";
