import { textOf } from "./arguments.js";
import * as exact from "./exact-json.js";
import type { Json } from "./generated/types.js";
import { messageOf, whileReading } from "./json.js";

/** JSON text as flowvet gives its values: an integer whose digits a number would change is a BigInt. */
export function parseJson(text: string): Json {
  const json = textOf(text, "The text");
  try {
    return exact.parseJson(json);
  } catch (cause) {
    throw new TypeError(`The text must be JSON: ${messageOf(cause)}`, { cause });
  }
}

/** A value as JSON text, with each BigInt written as the integer that it is. */
export function stringifyJson(value: unknown, indent?: number | string): string {
  return whileReading("The value", () => exact.stringifyJson(value, indent));
}
