import { init } from "flowvet";
import { init as initCanvas } from "flowvet/canvas";
import { init as initRuntime } from "flowvet/runtime";
import { callAll } from "./call-all.js";

export async function loadAndCall() {
  // Repeated, as an app's separate parts would: that must cost no second download.
  await Promise.all([init(), init(), initCanvas(), initCanvas(), initRuntime(), initRuntime()]);
  await init();
  return callAll();
}
