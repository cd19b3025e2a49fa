import type { Config, Environment, Format } from "./generated/types.js";
import { isBytes, toJson, whileReading } from "./json.js";
import { classOf } from "./loading/class-of.js";
import { Snapshot } from "./snapshot.js";

/** A package: the text of each file, by its path within the folder. */
export type PackageFiles = { readonly [path: string]: string };

/** YAML or JSON as text or UTF-8 bytes, the same document as a plain object, or a package's files. */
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
): [text: string, isObject: boolean, options: OptionTexts] {
  return [...workflowText(workflow), optionTexts(options)];
}

export function workflowText(workflow: Workflow): [text: string, isObject: boolean] {
  return isText(workflow) ? [textOf(workflow, "The workflow"), false] : [toJson(workflow, "The workflow"), true];
}

/** The options, a config, its `rules`, and one rule's severity. */
const LEVELS_OF_OPTIONS = 4;

/** Options as JSON, in two parts, since the engine keeps the last environment that it read. */
export interface OptionTexts {
  /** Options with no other key. */
  readonly environment: string | undefined;
  readonly rest: string;
}

/** Every environment and config passes through here. */
export function optionTexts(options: Options | undefined): OptionTexts {
  const { environment, rest } = whileReading("The options", () => {
    if (!options || classOf(options) !== "Object" || "toJSON" in options) return { rest: options ?? {} };
    const { environment, ...rest } = options;
    return { environment, rest };
  });
  return {
    environment: environment == null ? undefined : environmentJson(environment),
    rest: toJson(rest, "The options", LEVELS_OF_OPTIONS),
  };
}

let lastEnvironment: { snapshot: Snapshot; json: string } | undefined;

/** An environment may be megabytes long, and come with every call. */
function environmentJson(environment: unknown): string {
  if (!lastEnvironment?.snapshot.matches(environment)) {
    const json = toJson({ environment }, "The options", LEVELS_OF_OPTIONS);
    lastEnvironment = { snapshot: new Snapshot(environment), json };
  }
  return lastEnvironment.json;
}

export function isText(value: unknown): value is string | BufferSource {
  return typeof value === "string" || isBytes(value);
}

/** The glue copies a string into wasm memory without looking at its type, so every text passes through here. */
export function textOf(value: unknown, what: string): string {
  if (typeof value === "string") return value;
  if (!isBytes(value)) throw new TypeError(`${what} must be a string.`);
  try {
    // A byte order mark is kept, as it is in a string.
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(value);
  } catch (cause) {
    throw new TypeError(`${what} must be text, and these bytes are not UTF-8. Decode them first.`, { cause });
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
