// Words a failure of `init`, with what to do about it.
import { hostForbidsCompiling } from "./compile.js";

/** The error for a source that gave no module. */
export async function notCompiled(file: string, cause: unknown): Promise<Error> {
  if (await hostForbidsCompiling()) {
    return new Error(
      `${file} could not be loaded: this host forbids compiling wasm from bytes. ` +
        `On Cloudflare Workers and the like, \`import wasm from "flowvet/${file}"\` and \`await init(wasm)\`, ` +
        "which takes a ready WebAssembly.Module. In a page, add 'wasm-unsafe-eval' to the Content-Security-Policy's script-src.",
      { cause },
    );
  }
  const problem = cause instanceof Error ? cause.message : String(cause);
  return new Error(`${file} could not be loaded: ${problem}. ${howToServe(file)}`, { cause });
}

/** The error for a module that compiled, but does not fit the glue. */
export function wrongModule(file: string, cause: unknown): Error {
  return new Error(
    `${file} could not be loaded: this is another wasm module, or one from another version of flowvet. ${howToServe(file)}`,
    { cause },
  );
}

function howToServe(file: string): string {
  return `Serve node_modules/flowvet/dist/wasm/${file} as a static file, and pass its URL: \`await init("/${file}")\`.`;
}
