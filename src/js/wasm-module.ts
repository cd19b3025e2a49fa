import { errorFrom } from "./errors.js";
import { parseJson } from "./exact-json.js";
import { compile, type WasmSource } from "./loading/compile.js";
import { notCompiled, wrongModule } from "./loading/failure.js";

/** The loaders that wasm-bindgen puts in every module's glue. */
interface Loaders {
  default(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  initSync(options: { module: BufferSource }): unknown;
  /** Puts a new instance of the module in place of the present one. */
  __wbg_reset_state(): void;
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
  #traps = 0;
  #restarts = 0;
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
      this.#restartIfTrapped();
      return use(this.#glue);
    } catch (thrown) {
      if (!isTrap(thrown)) throw errorFrom(thrown);
      this.#traps += 1;
      // At once, so that the old memory is released. If even this has no stack left, the next call does it.
      this.#restartIfTrapped();
      const why = "most likely for lack of memory or stack. It has restarted, and other calls are not affected";
      throw new Error(`flowvet's engine could not finish this call, ${why}.`, { cause: thrown });
    }
  }

  /** Changes with each trap, which takes all objects in wasm memory with it. */
  get life(): number {
    return this.#traps;
  }

  /** For the calls that answer in JSON. */
  ask<Answer>(use: (glue: Glue) => string): Answer {
    return parseJson(this.call(use)) as Answer;
  }

  /** Keeps the object that `create` makes, and has it made again after a trap. `name` is what the caller knows it as. */
  hold<Inner extends { free(): void }>(name: string, create: (glue: Glue) => Inner): WasmObject<Inner> {
    return new WasmObject(this, name, () => create(this.#glue));
  }

  #restartIfTrapped(): void {
    if (this.#restarts === this.#traps) return;
    this.#glue.__wbg_reset_state();
    this.#restarts = this.#traps;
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

/** Wasm was left halfway, with its stack and heap in any state. A full stack is an `InternalError` in Firefox. */
function isTrap(thrown: unknown): boolean {
  return ["RuntimeError", "RangeError", "InternalError"].includes(Object(thrown).name);
}

/** An object in wasm memory, which is called through its module until it is freed. */
export class WasmObject<Inner extends { free(): void }> {
  readonly #module: WasmModule<Loaders>;
  readonly #name: string;
  readonly #create: () => Inner;
  #inner: Inner | undefined;
  /** That of the module when `#inner` was made. */
  #life: number;

  constructor(module: WasmModule<Loaders>, name: string, create: () => Inner) {
    this.#module = module;
    this.#name = name;
    this.#create = create;
    this.#inner = module.call(create);
    this.#life = module.life;
  }

  call<Result>(use: (inner: Inner) => Result): Result {
    if (!this.#inner) throw new TypeError(`This ${this.#name} has been freed. Make a new one to go on.`);
    if (this.#life !== this.#module.life) {
      this.#inner = this.#module.call(this.#create);
      this.#life = this.#module.life;
    }
    const inner = this.#inner;
    return this.#module.call(() => use(inner));
  }

  ask<Answer>(use: (inner: Inner) => string): Answer {
    return parseJson(this.call(use)) as Answer;
  }

  free(): void {
    const inner = this.#inner;
    this.#inner = undefined;
    if (this.#life === this.#module.life) this.#module.call(() => inner?.free());
  }
}
