import { init } from "flowvet";
import { init as initRuntime } from "flowvet/runtime";
import { callBoth } from "./call-both.js";

export async function loadAndCall() {
  // Repeated, as an app's separate parts would: that must cost no second download.
  await Promise.all([init(), init(), initRuntime(), initRuntime()]);
  await init();
  return callBoth();
}
