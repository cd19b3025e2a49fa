import { errorFrom } from "./errors.js";

/** Where `init` gets the wasm from, if not from beside the package's own files. */
export type WasmSource = string | URL | Response | BufferSource | WebAssembly.Module;

/** The loaders that wasm-bindgen puts in every module's glue. */
interface Loaders {
  default(options: { module_or_path: WasmSource }): Promise<unknown>;
  initSync(options: { module: BufferSource }): unknown;
}

/** One wasm module: loaded once, and called only after that. */
export class WasmModule<Glue extends Loaders> {
  readonly #entry: string;
  readonly #glue: Glue;
  #loaded = false;

  constructor(entry: string, glue: Glue) {
    this.#entry = entry;
    this.#glue = glue;
  }

  async load(source: WasmSource): Promise<void> {
    // The glue shares one download between calls, and tries again after a failure.
    await this.#glue.default({ module_or_path: source });
    this.#loaded = true;
  }

  loadSync(bytes: BufferSource): void {
    this.#glue.initSync({ module: bytes });
    this.#loaded = true;
  }

  /** Every call into the module goes through here, which gives what it throws its proper class. */
  call<Result>(use: (glue: Glue) => Result): Result {
    if (!this.#loaded) {
      throw new Error(`flowvet is not loaded yet. Import { init } from "${this.#entry}" and \`await init()\` first.`);
    }
    try {
      return use(this.#glue);
    } catch (thrown) {
      throw errorFrom(thrown);
    }
  }
}
