// The entry under the "node" export condition: the same API, already loaded.
import { readFileSync } from "node:fs";
import { runtime, runtimeUrl } from "./module.js";

runtime.loadSync(readFileSync(runtimeUrl()));

export * from "./index.js";
