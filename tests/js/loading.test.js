// The entry that browsers get, which has to be loaded with `init`.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { expect, test } from "vitest";
import { init, validate } from "../../dist/index.js";

test("a call says to await init until the module has loaded, which may take a second try", async () => {
  expect(() => validate("")).toThrow(/await init\(\)/);

  await expect(init(new Uint8Array([1, 2, 3]))).rejects.toThrow();
  expect(() => validate("")).toThrow(/await init\(\)/);

  await init(readFileSync(createRequire(import.meta.url).resolve("flowvet/flowvet.wasm")));
  expect(validate("").ok).toBe(false);
});
