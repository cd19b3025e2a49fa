import type { Json } from "./generated/types.js";

/** Only a chain of live objects goes deeper, and at 200 levels the engine would refuse the whole flow. */
const MOST_LEVELS = 150;

/**
 * What JSON can hold of a value. Left out are functions, React and DOM elements, binary data and the references that
 * close a circle. As in JSON, they leave a null in a list.
 */
export function plainData(value: unknown): Json | undefined {
  // The objects being copied, and those with a circle inside: to follow these again would take exponential time.
  const closed = new Set<object>();
  let cuts = 0;

  function copy(given: unknown, level: number): Json | undefined {
    const value = hasToJson(given) ? given.toJSON() : given;
    if (value === null || typeof value === "string" || typeof value === "boolean") return value;
    if (typeof value === "number") return Number.isFinite(value) ? value : null;
    if (typeof value === "bigint") return Number(value);
    if (typeof value !== "object" || isOpaque(value)) return undefined;
    if (closed.has(value) || level > MOST_LEVELS) {
      cuts += 1;
      return undefined;
    }
    const cutsBefore = cuts;
    closed.add(value);
    const copied = Array.isArray(value)
      ? Array.from(value, (item) => copy(item, level + 1) ?? null)
      : copyFields(value, level + 1);
    if (cuts === cutsBefore) closed.delete(value);
    return copied;
  }

  function copyFields(object: object, level: number): Json {
    const fields: [string, Json][] = [];
    for (const [key, field] of Object.entries(object)) {
      const copied = copy(field, level);
      if (copied !== undefined) fields.push([key, copied]);
    }
    // Unlike an assignment, this keeps a key named `__proto__`.
    return Object.fromEntries(fields);
  }

  return copy(value, 0);
}

function hasToJson(value: unknown): value is { toJSON(): unknown } {
  return typeof value === "object" && value !== null && "toJSON" in value && typeof value.toJSON === "function";
}

function isOpaque(value: object): boolean {
  const isReactElement = "$$typeof" in value && typeof value.$$typeof === "symbol";
  return isReactElement || value instanceof EventTarget || ArrayBuffer.isView(value);
}
