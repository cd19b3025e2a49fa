// JSON whose integers keep every digit. The engine holds 64 bits, and a JavaScript number only 53.
import type { Json } from "./generated/types.js";

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;
const LONG_INTEGER = /^-?\d{16,}$/;

/** Stands before an integer's digits while they pass as a string. No data can foresee it. */
const newMarker = () => `integer${Math.random().toString(36).slice(2)}:`;

const has64Bits = (integer: bigint) => integer >= -(2n ** 63n) && integer < 2n ** 64n;

/** As `JSON.parse`, but an integer whose digits a number would change is a BigInt; past 64 bits, it is their text. */
export function parseJson(text: string): Json {
  const value = JSON.parse(text);
  if (!/\d{16}/.test(text)) return value;
  const marker = newMarker();
  const isLossy = (token: string) => LONG_INTEGER.test(token) && String(Number(token)) !== token;
  const marked = text.replace(STRING_OR_NUMBER, (token) => (isLossy(token) ? `"${marker}${token}"` : token));
  if (marked.length === text.length) return value;
  return JSON.parse(marked, (_, field) => {
    if (typeof field !== "string" || !field.startsWith(marker)) return field;
    const digits = field.slice(marker.length);
    return has64Bits(BigInt(digits)) ? BigInt(digits) : digits;
  });
}

/** As `JSON.stringify`, but a BigInt of up to 64 bits is written as the integer that it is. */
export function stringifyJson(value: unknown, indent?: number | string): string {
  try {
    return JSON.stringify(value, null, indent);
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
  }
  // A replacer is several times slower, so it is used only for values that need it.
  const marker = newMarker();
  const mark = (_: string, field: unknown) => {
    if (typeof field !== "bigint") return field;
    if (!has64Bits(field)) throw new TypeError("a BigInt must fit in 64 bits");
    return `${marker}${field}`;
  };
  return JSON.stringify(value, mark, indent).replace(new RegExp(`"${marker}(-?\\d+)"`, "g"), "$1");
}
