export { init } from "flowvet";
export { init as initRuntime } from "flowvet/runtime";
export { callBoth } from "./call-both.js";
