// The package does not expose its wasm instance, so this asks the glue, which gives the one already loaded.
const glue = await import(new URL("./wasm/flowvet.js", import.meta.resolve("flowvet")).href);

/** All that the editor's module has ever needed at once, since wasm memory never shrinks. */
export function wasmMegabytes() {
  /** @type {{ memory: WebAssembly.Memory }} */
  const { memory } = glue.initSync({});
  return memory.buffer.byteLength / 1e6;
}
