import { errorFrom } from "./errors.js";
import { compile, type WasmSource } from "./loading/compile.js";
import { notCompiled, wrongModule } from "./loading/failure.js";

/** The loaders that wasm-bindgen puts in every module's glue. */
interface Loaders {
  default(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  initSync(options: { module: BufferSource }): unknown;
}

interface Identity {
  /** The entry whose `init` loads the module. */
  entry: string;
  file: string;
  /** Called only when needed, since some hosts and CommonJS bundles have no `import.meta.url`. */
  url(): URL;
}

/** One wasm module: loaded once, and called only after that. */
export class WasmModule<Glue extends Loaders> {
  readonly #identity: Identity;
  readonly #glue: Glue;
  #loaded = false;
  #loading: Promise<void> | undefined;
  #lastFailure: unknown;
  #fallback: (() => Promise<BufferSource>) | undefined;

  constructor(identity: Identity, glue: Glue) {
    this.#identity = identity;
    this.#glue = glue;
  }

  /** Calls share one download, and a call after a failure tries again. */
  async load(source?: WasmSource): Promise<void> {
    if (this.#loaded) return;
    if (this.#loading) return source === undefined ? this.#loading : this.#loading.catch(() => this.load(source));
    try {
      this.#loading = this.#instantiate(source);
      await this.#loading;
    } catch (error) {
      this.#lastFailure = error;
      throw error;
    } finally {
      this.#loading = undefined;
    }
  }

  /** Loads at import, and so must not throw: a host that refuses the bytes can still give `init` a ready module. */
  preload(bytes: BufferSource): void {
    try {
      this.#glue.initSync({ module: bytes });
      this.#loaded = true;
    } catch (error) {
      this.#lastFailure = error;
    }
  }

  /** Names a copy to use when `init` is given no source, and the file is not beside the package's code. */
  fallBackTo(copy: () => Promise<BufferSource>): void {
    this.#fallback = copy;
  }

  /** Every call into the module goes through here, which gives what it throws its proper class. */
  call<Result>(use: (glue: Glue) => Result): Result {
    if (!this.#loaded) {
      const advice = `Import { init } from "${this.#identity.entry}" and \`await init()\` first.`;
      throw new Error(`flowvet is not loaded yet. ${advice}`, this.#lastFailure ? { cause: this.#lastFailure } : {});
    }
    try {
      return use(this.#glue);
    } catch (thrown) {
      throw errorFrom(thrown);
    }
  }

  /** For the calls that answer in JSON. */
  ask<Answer>(use: (glue: Glue) => string): Answer {
    return JSON.parse(this.call(use));
  }

  /** Keeps the object that `create` makes. `name` is what the caller knows it as. */
  hold<Inner extends { free(): void }>(name: string, create: (glue: Glue) => Inner): WasmObject<Inner> {
    return new WasmObject(this, name, this.call(create));
  }

  async #instantiate(source: WasmSource | undefined): Promise<void> {
    const { file } = this.#identity;
    const module = await (source === undefined ? this.#compileOwnFile() : compile(source)).catch(async (cause) => {
      throw await notCompiled(file, cause);
    });
    try {
      // The glue would keep a stranger's module that needs no imports, and never load another.
      if (WebAssembly.Module.imports(module).length === 0) throw new Error("The module has no imports.");
      await this.#glue.default({ module_or_path: module });
    } catch (cause) {
      throw wrongModule(file, cause);
    }
    this.#loaded = true;
  }

  async #compileOwnFile(): Promise<WebAssembly.Module> {
    try {
      return await compile(this.#ownUrl());
    } catch (error) {
      if (!this.#fallback) throw error;
      return compile(this.#fallback());
    }
  }

  #ownUrl(): URL {
    try {
      return this.#identity.url();
    } catch (cause) {
      throw new Error("this bundle has no import.meta.url to find it by", { cause });
    }
  }
}

/** An object in wasm memory, which is called through its module until it is freed. */
export class WasmObject<Inner extends { free(): void }> {
  readonly #module: WasmModule<Loaders>;
  readonly #name: string;
  #inner: Inner | undefined;

  constructor(module: WasmModule<Loaders>, name: string, inner: Inner) {
    this.#module = module;
    this.#name = name;
    this.#inner = inner;
  }

  call<Result>(use: (inner: Inner) => Result): Result {
    const inner = this.#inner;
    if (!inner) throw new TypeError(`This ${this.#name} has been freed. Make a new one to go on.`);
    return this.#module.call(() => use(inner));
  }

  ask<Answer>(use: (inner: Inner) => string): Answer {
    return JSON.parse(this.call(use));
  }

  free(): void {
    this.#inner?.free();
    this.#inner = undefined;
  }
}
