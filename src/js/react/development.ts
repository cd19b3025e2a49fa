"use client";

// The entry under the "development" export condition, which finds the wasm as that of `flowvet` does.
import "../development.js";

// By name, since Next.js allows no `export *` behind "use client".
export { useFlowvet } from "./index.js";
