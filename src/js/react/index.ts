"use client";

// By name, since Next.js allows no `export *` behind "use client".
export type { Flowvet, FlowvetOptions } from "./types.js";
export { useFlowvet } from "./use-flowvet.js";
