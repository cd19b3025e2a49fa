// An analysis on its way to the engine. What JSON cannot hold counts as absent, unless it holds figures.
import { classOf } from "../loading/class-of.js";
import { plainData, propertyOf } from "../plain-data.js";

export function lenientJson(value: unknown): string {
  return JSON.stringify(plainData(value, withItsFigures) ?? null);
}

/** JSON would round these, or write them as `{}` or by their indexes. Bytes are no figures, and may be many. */
function withItsFigures(value: object | bigint): object | bigint | string {
  if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? value : String(value);
  if (value instanceof Map) return Object.fromEntries(value);
  const isNumbers = ArrayBuffer.isView(value) && classOf(value) !== "Uint8Array";
  return value instanceof Set || isNumbers ? Array.from(value as Iterable<unknown>) : value;
}

/**
 * The named properties, so that whatever else a host keeps beside them is not copied into wasm. Of the others only the
 * keys go, in which the engine looks for misspellings.
 */
export function picked(owner: unknown, keys: readonly string[]): Record<string, unknown> {
  const others = Object.keys(typeof owner === "object" ? (owner ?? {}) : {}).filter((key) => !keys.includes(key));
  return Object.fromEntries([
    ...others.map((key) => [key, propertyOf(owner, key) == null ? null : true]),
    ...keys.map((key) => [key, propertyOf(owner, key)]),
  ]);
}

/** Undefined for anything but a list. */
export function itemsOf(list: unknown): unknown[] | undefined {
  return Array.isArray(list) ? Array.from(list.keys(), (index) => propertyOf(list, index)) : undefined;
}
