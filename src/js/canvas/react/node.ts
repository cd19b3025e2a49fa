"use client";

// The entry under the "node" export condition: Node cannot fetch the wasm, which a component's tests need.
import "../node.js";

// By name, since Next.js allows no `export *` behind "use client".
export { useFlowvet } from "./index.js";
