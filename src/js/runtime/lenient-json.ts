// An analysis on its way to the engine. It is never refused: what JSON cannot hold counts as absent.
import { plainData, propertyOf } from "../plain-data.js";

/** Calls the engine with the value as JSON. The value is copied and pruned only if it will not go as it is. */
export function withJson<Result>(value: unknown, call: (json: string) => Result): Result {
  try {
    return call(JSON.stringify(value) ?? "null");
  } catch (error) {
    if (error instanceof WebAssembly.RuntimeError) throw error;
    return call(JSON.stringify(plainData(value) ?? null));
  }
}

/** The named properties alone, so that whatever else a host keeps beside them is not copied into wasm. */
export function picked(owner: unknown, keys: readonly string[]): Record<string, unknown> {
  return Object.fromEntries(keys.map((key) => [key, propertyOf(owner, key)]));
}

/** Undefined for anything but a list. */
export function itemsOf(list: unknown): unknown[] | undefined {
  return Array.isArray(list) ? Array.from(list.keys(), (index) => propertyOf(list, index)) : undefined;
}
