"use client";

// The entry under the "development" export condition, which finds the wasm as that of `flowvet` does.
import "../development.js";

export { useFlowvet } from "./use-flowvet.js";
