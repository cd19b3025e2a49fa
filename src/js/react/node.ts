"use client";

// The entry under the "node" export condition: Node cannot fetch the wasm, which a component's tests need.
import "../node.js";

export { useFlowvet } from "./use-flowvet.js";
