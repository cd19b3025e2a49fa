// Import maps do not reach workers.
import { init, validate } from "./node_modules/flowvet/dist/index.js";
import { evaluate, init as initRuntime } from "./node_modules/flowvet/dist/runtime/index.js";

await Promise.all([init(), initRuntime()]);
postMessage({ rule: validate("[").issues[0].rule, greeting: evaluate("Hello, ${name}", { state: { name: "Ada" } }) });
