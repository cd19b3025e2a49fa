import type { InstanceReport, JsonSchema } from "../generated/types.js";
import { fieldsOf, toJson } from "../json.js";
import type { SchemaValidator } from "../wasm/flowvet-runtime.js";
import type { WasmObject } from "../wasm-module.js";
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
  readonly #compiled: WasmObject<SchemaValidator>;

  constructor(schema: JsonSchema, options?: SchemaOptions) {
    const given = schemaArguments(schema, options);
    this.#compiled = runtime.hold("Validator", (engine) => new engine.SchemaValidator(...given));
  }

  validate(value: unknown): InstanceReport {
    const json = toJson(value, "The value");
    return this.#compiled.ask((compiled) => compiled.validate(json));
  }

  /** Releases its memory. Freeing it again does nothing. */
  free(): void {
    this.#compiled.free();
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
  return runtime.ask((engine) => engine.dereference(...schemaArguments(schema, options)));
}

function schemaArguments(schema: JsonSchema, options: SchemaOptions | undefined): [schema: string, schemas: string] {
  const { schemas } = fieldsOf(options, ["schemas"], "The options");
  return [toJson(schema, "The schema"), toJson(schemas, "The schemas")];
}
