// For data that must never be refused: what JSON cannot hold counts as absent.
import type { Json } from "./generated/types.js";
import type { JsonObject } from "./json.js";

type Convert = (value: object | bigint) => object | bigint | string;

/** Only a chain of live objects goes deeper, and at 200 levels the engine would refuse the whole. */
const MOST_LEVELS = 150;

/**
 * What JSON can hold of a value. Left out are functions, React and DOM elements, binary data, whatever throws when it
 * is read, and the references that close a circle. As in JSON, they leave a null in a list.
 * `convert` may put something else in the place of a BigInt, or of an object that is neither a list nor plain.
 */
export function plainData(root: unknown, convert: Convert = (value) => value): Json | undefined {
  // The objects being copied, and those with a circle inside: to follow these again would take exponential time.
  const closed = new Set<unknown>();
  let cuts = 0;

  function copy(given: unknown, level: number): Json | undefined {
    try {
      return copyValue(hasToJson(given) && !ArrayBuffer.isView(given) ? given.toJSON() : given, level);
    } catch {
      return undefined;
    }
  }

  function copyValue(value: unknown, level: number): Json | undefined {
    if (value === null || typeof value === "string" || typeof value === "boolean") return value;
    if (typeof value === "number") return Number.isFinite(value) ? value : null;
    if (typeof value !== "object" && typeof value !== "bigint") return undefined;
    const object = Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype ? value : convert(value);
    if (typeof object !== "object") return typeof object === "bigint" ? Number(object) : object;
    if (isOpaque(object)) return undefined;
    if (closed.has(value) || level > MOST_LEVELS) {
      cuts += 1;
      return undefined;
    }
    const cutsBefore = cuts;
    closed.add(value);
    const copied = Array.isArray(object)
      ? Array.from(object.keys(), (index) => copy(propertyOf(object, index), level + 1) ?? null)
      : mapFields(object, (field) => copy(field, level + 1));
    if (cuts === cutsBefore) closed.delete(value);
    return copied;
  }

  return copy(root, 0);
}

/** An object with what `copy` gives for each field, unless that is undefined. */
export function mapFields(object: object, copy: (field: unknown) => Json | undefined): JsonObject {
  const fields: [string, Json][] = [];
  for (const key of Object.keys(object)) {
    const copied = copy(propertyOf(object, key));
    if (copied !== undefined) fields.push([key, copied]);
  }
  // Unlike an assignment, this keeps a key named `__proto__`.
  return Object.fromEntries(fields);
}

/** A property, unless there is no object or its getter throws. */
export function propertyOf(owner: unknown, key: string | number): unknown {
  try {
    return Reflect.get(owner as object, key);
  } catch {
    return undefined;
  }
}

function hasToJson(value: unknown): value is { toJSON(): unknown } {
  return typeof value === "object" && value !== null && "toJSON" in value && typeof value.toJSON === "function";
}

export function isOpaque(value: object): boolean {
  const isReactElement = "$$typeof" in value && typeof value.$$typeof === "symbol";
  return isReactElement || value instanceof EventTarget || ArrayBuffer.isView(value);
}
