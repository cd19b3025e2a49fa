type ReadySource = string | URL | Request | Response | BufferSource | WebAssembly.Module;

/** Where `init` gets the wasm from, if not from beside the package's own files. */
export type WasmSource = ReadySource | PromiseLike<ReadySource>;
