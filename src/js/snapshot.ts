// Tells whether a value of the host's still holds what it did, in a fraction of the time of writing it as JSON.
import { isOpaque } from "./plain-data.js";

/** What lies deeper counts as changed. */
const MOST_LEVELS = 200;

/** An environment's node descriptions take longer to go through than many a workflow takes to check. */
const BY_IDENTITY = "nodeTypes";

/** Equals nothing. */
const UNKNOWABLE = Symbol();

/** What an object held. Each field is another of these, or a value that is compared by identity. */
class Contents {
  /** No other object may stand in for it: its class counts, or it is also referred to from elsewhere. */
  needsIdentity: boolean;
  readonly source: object;
  /** Undefined for a list. */
  readonly keys: string[] | undefined;
  fields: unknown[] = [];

  constructor(source: object) {
    this.source = source;
    this.keys = Array.isArray(source) ? undefined : Object.keys(source);
    this.needsIdentity = this.keys !== undefined && Object.getPrototypeOf(source) !== Object.prototype;
  }
}

/** Where it cannot tell, as for a getter that throws, it says that the value has changed. */
export class Snapshot {
  readonly #root: unknown;

  constructor(value: unknown) {
    try {
      this.#root = record(value, new Map(), 0);
    } catch {
      this.#root = UNKNOWABLE;
    }
  }

  /** Whether `value` is the same object with nothing changed in it, or an equal copy. */
  matches(value: unknown): boolean {
    try {
      return matches(this.#root, value);
    } catch {
      return false;
    }
  }
}

function record(value: unknown, seen: Map<object, Contents>, level: number): unknown {
  if (typeof value !== "object" || value === null || isOpaque(value)) return value;
  if (level > MOST_LEVELS || "toJSON" in value) return UNKNOWABLE;
  const earlier = seen.get(value);
  if (earlier) {
    earlier.needsIdentity = true;
    return value;
  }
  const contents = new Contents(value);
  seen.set(value, contents);
  const fields = Array.isArray(value) ? Array.from(value) : Object.values(value);
  contents.fields = fields.map((field, at) =>
    level === 0 && contents.keys?.[at] === BY_IDENTITY ? field : record(field, seen, level + 1),
  );
  const holdsOnlyFixed = contents.fields.every((field) => !(field instanceof Contents) && field !== UNKNOWABLE);
  // Nothing in it can change, so it need not be looked through again.
  return holdsOnlyFixed && isFixed(value) ? value : contents;
}

function isFixed(object: object): boolean {
  if (!Object.isFrozen(object)) return false;
  return Object.values(Object.getOwnPropertyDescriptors(object)).every((property) => !property.get);
}

function matches(recorded: unknown, value: unknown): boolean {
  if (!(recorded instanceof Contents)) return Object.is(recorded, value);
  const { source, keys, fields } = recorded;
  if (value !== source) {
    if (recorded.needsIdentity || typeof value !== "object" || value === null) return false;
    if (Object.getPrototypeOf(value) !== Object.getPrototypeOf(source)) return false;
  }
  if (!keys) {
    const items = value as unknown[];
    return items.length === fields.length && fields.every((field, at) => matches(field, items[at]));
  }
  const object = value as Record<string, unknown>;
  let at = 0;
  for (const key in object) {
    if (key !== keys[at] || !matches(fields[at], object[key])) return false;
    at += 1;
  }
  return at === keys.length;
}
