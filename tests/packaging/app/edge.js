export { init } from "flowvet";
export { init as initCanvas } from "flowvet/canvas";
export { init as initRuntime } from "flowvet/runtime";
export { callAll } from "./call-all.js";
