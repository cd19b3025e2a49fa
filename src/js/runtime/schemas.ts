import { toJson } from "../arguments.js";
import type { InstanceReport, JsonSchema } from "../generated/types.js";
import type { SchemaValidator } from "../wasm/flowvet-runtime.js";
import { runtime } from "./module.js";

export interface SchemaOptions {
  /** The documents that a `$ref` may name, by URI. Nothing is ever fetched. */
  schemas?: { readonly [uri: string]: JsonSchema } | undefined;
}

/**
 * A JSON Schema 2020-12, compiled once for many values. A bad schema throws a `TypeError`.
 * It lives in wasm memory, so call `free()` when done with it.
 */
export class Validator {
  #compiled: SchemaValidator | undefined;

  constructor(schema: JsonSchema, options?: SchemaOptions) {
    this.#compiled = runtime.call((engine) => new engine.SchemaValidator(...schemaArguments(schema, options)));
  }

  validate(value: unknown): InstanceReport {
    const compiled = this.#compiled;
    if (!compiled) throw new Error("This Validator has been freed. Make a new one to go on validating.");
    return JSON.parse(runtime.call(() => compiled.validate(toJson(value, "The value"))));
  }

  /** Releases its memory. Freeing it again does nothing. */
  free(): void {
    this.#compiled?.free();
    this.#compiled = undefined;
  }
}

/** Checks one value. For many, a `Validator` is faster. */
export function validateInstance(schema: JsonSchema, value: unknown, options?: SchemaOptions): InstanceReport {
  const validator = new Validator(schema, options);
  try {
    return validator.validate(value);
  } finally {
    validator.free();
  }
}

/** The schema with its `$ref`s replaced by what they point at. */
export function dereference(schema: JsonSchema, options?: SchemaOptions): JsonSchema {
  return JSON.parse(runtime.call((engine) => engine.dereference(...schemaArguments(schema, options))));
}

function schemaArguments(schema: JsonSchema, options: SchemaOptions | undefined): [schema: string, schemas: string] {
  return [toJson(schema, "The schema"), toJson(options?.schemas, "The schemas")];
}
