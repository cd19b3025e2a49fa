// The entry under the "node" export condition: the same API, already loaded.
import "../runtime/node.js";

export * from "./index.js";
