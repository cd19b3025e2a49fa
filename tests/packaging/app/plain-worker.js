// Import maps do not reach workers.
import { init as initCanvas, validate as validateCanvas } from "./node_modules/flowvet/dist/canvas/index.js";
import { init, validate } from "./node_modules/flowvet/dist/index.js";
import { evaluate, init as initRuntime } from "./node_modules/flowvet/dist/runtime/index.js";

await Promise.all([init(), initCanvas(), initRuntime()]);
postMessage({
  rule: validate("[").issues[0].rule,
  format: validateCanvas({ nodes: [{ id: "a", data: {} }], edges: [] }).format,
  greeting: evaluate("Hello, ${name}", { state: { name: "Ada" } }),
});
