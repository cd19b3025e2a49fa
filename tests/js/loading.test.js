// The entries that browsers get, which have to be loaded with `init`.
import { readFileSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { expect, test } from "vitest";
import { init, validate } from "../../dist/index.js";
import * as langgraph from "../../dist/langgraph/index.js";
import * as runtime from "../../dist/runtime/index.js";
import { outputOf } from "../../pkg-scripts/shell.mjs";

test("a call says to await init until the module has loaded, which may take a second try", async () => {
  expect(() => validate("")).toThrow(/await init\(\)/);

  await expect(init(new Uint8Array([1, 2, 3]))).rejects.toThrow();
  expect(() => validate("")).toThrow(/await init\(\)/);

  await init(readFileSync(createRequire(import.meta.url).resolve("flowvet/flowvet.wasm")));
  expect(validate("").ok).toBe(false);
});

test("the runtime has a module of its own, which one init loads for both of its entries", async () => {
  expect(() => runtime.evaluate("text")).toThrow(/"flowvet\/runtime" and `await init\(\)`/);

  await langgraph.init(readFileSync(createRequire(import.meta.url).resolve("flowvet/flowvet-runtime.wasm")));
  expect(runtime.evaluate("text")).toBe("text");
});

test.each([
  ["flowvet", "flowvet.wasm"],
  ["flowvet/canvas", "flowvet-canvas.wasm"],
  ["flowvet/canvas/react", "flowvet-canvas.wasm"],
  ["flowvet/runtime", "flowvet-runtime.wasm"],
  ["flowvet/langgraph", "flowvet-runtime.wasm"],
])("importing %s in Node loads %s and no other module", (entry, wasm) => {
  const script = `
    const { Module } = WebAssembly;
    WebAssembly.Module = new Proxy(Module, { construct: (_, [bytes]) => (console.log(bytes.length), new Module(bytes)) });
    await import("${entry}");`;
  const { size } = statSync(createRequire(import.meta.url).resolve(`flowvet/${wasm}`));

  expect(outputOf(process.execPath, ["--input-type=module", "--eval", script])).toBe(String(size));
});
