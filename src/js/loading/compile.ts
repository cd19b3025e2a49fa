// Turns whatever `init` was given into a compiled module. What it throws completes "could not be loaded: …".
import { classOf } from "./class-of.js";

type ReadySource = string | URL | Request | Response | BufferSource | WebAssembly.Module;

/** Where `init` gets the wasm from, if not from beside the package's own files. */
export type WasmSource = ReadySource | PromiseLike<ReadySource>;

/** The magic number and the version, which alone make an empty module. */
const HEADER = [0x00, 0x61, 0x73, 0x6d, 0x01, 0x00, 0x00, 0x00];

export async function compile(pending: WasmSource): Promise<WebAssembly.Module> {
  const source: unknown = await pending;
  switch (classOf(source)) {
    case "WebAssembly.Module":
      return source as WebAssembly.Module;
    case "String":
    case "URL":
    case "Request":
      return compileResponse(await download(source as string | URL | Request));
    case "ArrayBuffer":
      return compileBytes(source as ArrayBuffer, "the data");
  }
  if (ArrayBuffer.isView(source)) return compileBytes(source as BufferSource, "the data");
  if (isResponse(source)) return compileResponse(source);
  throw new TypeError(`init takes a URL, a Response, bytes or a WebAssembly.Module, but got ${classOf(source)}`);
}

/** Hosts word their refusal differently, and some use the same error class as for a damaged file. */
export async function hostForbidsCompiling(): Promise<boolean> {
  try {
    await WebAssembly.compile(new Uint8Array(HEADER));
    return false;
  } catch {
    return true;
  }
}

function isResponse(value: unknown): value is Response {
  return typeof value === "object" && value !== null && "arrayBuffer" in value && "headers" in value;
}

async function download(address: string | URL | Request): Promise<Response> {
  try {
    return await fetch(address);
  } catch (cause) {
    const url = typeof address === "object" && "url" in address ? address.url : String(address);
    throw new Error(`the request for ${shortened(url)} failed`, { cause });
  }
}

async function compileResponse(response: Response): Promise<WebAssembly.Module> {
  const answer = response.url ? `the answer from ${shortened(response.url)}` : "the response";
  if (!response.ok) throw new Error(`${answer} has the status ${response.status}`);
  if (!canStream(response)) return compileBytes(await response.arrayBuffer(), answer);

  // The copy shares the download, and is read only to say what came in place of the module.
  const copy = response.clone();
  return WebAssembly.compileStreaming(response).catch(async () => compileBytes(await copy.arrayBuffer(), answer));
}

function canStream(response: Response): boolean {
  return "compileStreaming" in WebAssembly && response.headers.get("Content-Type") === "application/wasm";
}

async function compileBytes(bytes: BufferSource, what: string): Promise<WebAssembly.Module> {
  try {
    return await WebAssembly.compile(bytes);
  } catch (cause) {
    const isHtml = /^\s*</.test(new TextDecoder().decode(bytes));
    throw new Error(`${what} is ${isHtml ? "an HTML page, not wasm" : "not a whole wasm module"}`, { cause });
  }
}

/** A bundler may have made the whole module into a `data:` URL. */
function shortened(url: string): string {
  return url.length > 300 ? `${url.slice(0, 300)}…` : url;
}
