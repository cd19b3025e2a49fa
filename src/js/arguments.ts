import type { Config, Environment, Format } from "./generated/types.js";

/** A package: the text of each file, by its path within the folder. */
export type PackageFiles = { readonly [path: string]: string };

/** YAML or JSON text, the same document as a plain object, or a package's files. */
export type Workflow = string | object;

/**
 * What a host already has: an MCP `tools/list` result or reply, an OpenAI or Anthropic tool list, a client's config of
 * MCP servers, or neurosurfer's manifest.
 */
export type ForeignEnvironment =
  | readonly object[]
  | { tools: readonly object[]; nextCursor?: string | null | undefined }
  | { functions: readonly object[] }
  | { jsonrpc: string; id?: unknown; result: object }
  | { mcpServers: object }
  | { servers: Record<string, object>; inputs?: readonly object[] }
  | { neurosurfer_version: string };

export interface Options {
  /** What the host has. An absent key means "unknown", an empty one "there are none". */
  environment?: Environment | ForeignEnvironment | undefined;
  /** Changes to the rules' severities. */
  config?: Config | undefined;
  /** Reads the workflow as this format, instead of telling by its content. */
  format?: Format | undefined;
  /** The name that locations give for the text. */
  file?: string | undefined;
}

/** A workflow and its options as the engine takes them: everything crosses into wasm as text. */
export function engineArguments(
  workflow: Workflow,
  options: Options | undefined,
): [text: string, isObject: boolean, optionsJson: string] {
  refuseEmptyInJson(options, "The options");
  refuseEmptyInJson(options?.environment, "The environment");
  refuseEmptyInJson(options?.config, "The config");
  const optionsJson = toJson(options ?? {}, "The options");
  if (typeof workflow === "string") return [workflow, false, optionsJson];
  return [toJson(workflow, "The workflow"), true, optionsJson];
}

/** JSON writes these as `{}` or not at all, which would pass for "nothing is known" and turn checks off. */
function refuseEmptyInJson(value: unknown, what: string): void {
  if (value instanceof Promise) throw new TypeError(`${what} must be plain data, not a promise; await it first.`);
  if (value instanceof Map || value instanceof Set || typeof value === "function") {
    throw new TypeError(`${what} must be plain data, not a function, Map or Set.`);
  }
}

const encoder = new TextEncoder();
const SCRATCH_BYTES = 1 << 20;
let scratch: Uint8Array | undefined;

/** The glue copies a string one character at a time, and bytes all at once. They are valid until the next call. */
export function toBytes(text: string): Uint8Array {
  if (text.length * 3 > SCRATCH_BYTES) return encoder.encode(text);
  scratch ??= new Uint8Array(SCRATCH_BYTES);
  return scratch.subarray(0, encoder.encodeInto(text, scratch).written);
}

export function toJson(value: unknown, what: string): string {
  try {
    // JSON has no undefined, function or symbol, and stringify gives undefined for them.
    return JSON.stringify(value) ?? "null";
  } catch (cause) {
    const reason = cause instanceof Error ? cause.message : String(cause);
    throw new TypeError(`${what} must be plain data that JSON can hold: ${reason}`, { cause });
  }
}

/** The glue copies a string into wasm memory without looking at its type. */
export function expectText(value: unknown, what: string): void {
  if (typeof value !== "string") throw new TypeError(`${what} must be a string.`);
}
