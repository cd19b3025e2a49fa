// The entry under the "node" export condition: the same API, already loaded.
// It reads no file, so that it still works when bundled and moved.
import { Buffer } from "node:buffer";
import base64 from "../wasm/flowvet-runtime-base64.js";
import { runtime } from "./module.js";

runtime.preload(Buffer.from(base64, "base64"));

export * from "./index.js";
