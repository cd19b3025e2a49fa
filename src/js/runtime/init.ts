import type { WasmSource } from "../loading/compile.js";
import { runtime } from "./module.js";

/** Loads the run-time engine. Await it once before any other call; in Node that is not needed, and does no harm. */
export function init(source?: WasmSource): Promise<void> {
  return runtime.load(source);
}
