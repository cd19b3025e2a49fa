// Hosts like Cloudflare Workers: compiling from bytes is forbidden, and there is no import.meta.url.
import { createContext, runInContext } from "node:vm";
import { expect, test } from "vitest";
import { withRolldown } from "./bundlers.js";
import { WORKS, wasmBytes } from "./installed.js";

const EDGE_CONDITIONS = [
  "workerd worker browser",
  "workerd worker browser development",
  "workerd node",
  "edge-light node",
];

const bundleFor = (conditions) =>
  withRolldown("edge.js", {
    platform: "neutral",
    format: "cjs",
    resolve: { conditionNames: conditions.split(" ") },
    transform: { define: { "import.meta.url": "undefined" } },
  });

function startWithoutCompiling(code, globals) {
  const scope = { exports: {}, TextDecoder, TextEncoder, URL, ...globals };
  runInContext(code, createContext(scope, { codeGeneration: { strings: false, wasm: false } }));
  return scope;
}

async function expectOnlyModulesToLoad(scope) {
  const { init, initCanvas, initRuntime, callAll } = scope.exports;
  const moduleOf = (file) => new WebAssembly.Module(wasmBytes(file));

  expect(callAll).toThrow("`await init()` first");
  await expect(init()).rejects.toThrow('`import wasm from "flowvet/flowvet.wasm"` and `await init(wasm)`');
  await expect(initRuntime(wasmBytes("flowvet-runtime.wasm"))).rejects.toThrow('"flowvet/flowvet-runtime.wasm"');
  await expect(initCanvas()).rejects.toThrow('"flowvet/flowvet-canvas.wasm"');

  await init(moduleOf("flowvet.wasm"));
  await initCanvas(moduleOf("flowvet-canvas.wasm"));
  await initRuntime(moduleOf("flowvet-runtime.wasm"));
  await init();
  expect(callAll()).toEqual(WORKS);
}

test.for(EDGE_CONDITIONS)("under the conditions %s, init takes a ready module", async (conditions) => {
  const { code, moduleIds } = await bundleFor(conditions);

  expect(moduleIds.filter((id) => id.endsWith("-base64.js"))).toEqual([]);
  await expectOnlyModulesToLoad(startWithoutCompiling(code));
});

test("so it does on such a host that picks the Node entry", async () => {
  const { code } = await withRolldown("edge.js", { platform: "node", format: "cjs" });

  await expectOnlyModulesToLoad(startWithoutCompiling(code, { require: process.getBuiltinModule }));
});
