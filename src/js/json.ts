// The caller's values as JSON text. What JSON would lose without a word is refused, since it would pass for "none".
import { stringifyJson } from "./exact-json.js";
import type { Json } from "./generated/types.js";
import { classOf } from "./loading/class-of.js";

export type JsonObject = { [key: string]: Json };

/** JSON writes these as `{}`. */
const OPAQUE_CLASSES = /^(Promise|(Weak)?(Map|Set)|(Async)?Generator|Response|Blob|File)$/;

/**
 * Throws a `TypeError` that starts with `what`. Data loses its methods and has null for NaN, as in JSON. In the first
 * `settingLevels` levels, outside the items of lists, that would change what the call means, and is refused too.
 */
export function toJson(value: unknown, what: string, settingLevels = 0): string {
  const json = whileReading(what, (): string | undefined => stringifyJson(value));
  const loss = whileReading(what, () => firstLoss(value, json === undefined ? 1 : settingLevels));
  if (loss) throw refusal(what, loss);
  return json ?? "null";
}

/** Some fields of an argument that does not go to the engine whole. Null and undefined have none. */
export function fieldsOf<Given extends object, Key extends keyof Given>(
  given: Given | null | undefined,
  keys: readonly Key[],
  what: string,
): Pick<Given, Key> {
  const object = given ?? ({} as Given);
  expectObject(object, what);
  return whileReading(what, () => Object.fromEntries(keys.map((key) => [key, object[key]])) as Pick<Given, Key>);
}

export function expectObject(value: unknown, what: string): void {
  if (typeof value !== "object" || value === null) throw new TypeError(`${what} must be an object.`);
  const name = whileReading(what, () => opaqueName(value));
  if (name) throw refusal(what, { name, path: [] });
}

export function isBytes(value: unknown): value is BufferSource {
  return ArrayBuffer.isView(value) || classOf(value) === "ArrayBuffer";
}

/** Anything can be thrown, even what cannot be made a string. */
export function messageOf(thrown: unknown): string {
  try {
    const { message } = Object(thrown);
    return typeof message === "string" ? message : String(thrown);
  } catch {
    return "unknown error";
  }
}

/** Reading a value runs its getters and `toJSON`, and one that is nested too deeply overflows the stack. */
export function whileReading<Result>(what: string, read: () => Result): Result {
  try {
    return read();
  } catch (cause) {
    const isOverflow = /call stack|recursion/.test(messageOf(cause));
    const reason = isOverflow ? "it is nested too deeply" : messageOf(cause);
    throw new TypeError(`${what} must be plain data that JSON can hold: ${reason}`, { cause });
  }
}

interface Loss {
  name: string;
  path: (string | number)[];
}

/** A walk of its own, since a replacer makes `JSON.stringify` several times slower. */
function firstLoss(value: unknown, settingLevels: number): Loss | undefined {
  if (typeof value !== "object" || value === null) {
    if (settingLevels <= 0) return undefined;
    if (typeof value === "function" || typeof value === "symbol") return { name: `a ${typeof value}`, path: [] };
    return Number.isNaN(value) ? { name: "NaN", path: [] } : undefined;
  }
  if (Array.isArray(value)) {
    for (let index = 0; index < value.length; index++) {
      const loss = firstLoss(value[index], Math.min(settingLevels - 1, 1));
      if (loss) return { ...loss, path: [index, ...loss.path] };
    }
    return undefined;
  }
  const name = opaqueName(value);
  if (name) return { name, path: [] };
  const fields = value as Record<string, unknown>;
  if (typeof fields.toJSON === "function") return undefined;
  for (const key of Object.keys(fields)) {
    const loss = firstLoss(fields[key], settingLevels - 1);
    if (loss) return { ...loss, path: [key, ...loss.path] };
  }
  return undefined;
}

function opaqueName(value: object): string | undefined {
  if (Object.getPrototypeOf(value) === Object.prototype) return undefined;
  if (isBytes(value)) return "bytes";
  return OPAQUE_CLASSES.test(classOf(value)) ? `a ${classOf(value)}` : undefined;
}

const ADVICE: Record<string, string> = {
  "a Promise": "Await it first.",
  bytes: 'Decode them first, as readFileSync(path, "utf8") does.',
};

function refusal(what: string, { name, path }: Loss): TypeError {
  const fault = path.length === 0 ? `not ${name}` : `but ${path.join(".")} is ${name}`;
  return new TypeError(`${what} must be plain data, ${fault}. ${ADVICE[name] ?? ""}`.trimEnd());
}
