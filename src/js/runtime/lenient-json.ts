// JSON for data that must never be refused: what JSON cannot hold counts as absent.

/** Well within what the engine reads. */
const DEPTH = 100;

/** Calls the engine with the value as JSON. The value is copied and pruned only if it will not go as it is. */
export function withJson<Result>(value: unknown, call: (json: string) => Result): Result {
  try {
    return call(jsonOf(value));
  } catch (error) {
    if (error instanceof WebAssembly.RuntimeError) throw error;
    return call(jsonOf(pruned(value)));
  }
}

/** Text that was cut short may hold half a surrogate pair, which Rust's strings cannot. */
export function wellFormed(json: string): string {
  // JSON.stringify escapes a surrogate only when it is alone. An escaped backslash is matched to step over it.
  return json.replace(/\\\\|\\ud[89a-f]../g, (sequence) => (sequence === "\\\\" ? sequence : "\ufffd"));
}

/** A property, unless there is no object or its getter throws. */
export function propertyOf(owner: unknown, key: string | number): unknown {
  try {
    return Reflect.get(owner as object, key);
  } catch {
    return undefined;
  }
}

/** The named properties alone, so that whatever else a host keeps beside them is not copied into wasm. */
export function picked(owner: unknown, keys: readonly string[]): Record<string, unknown> {
  return Object.fromEntries(keys.map((key) => [key, propertyOf(owner, key)]));
}

function jsonOf(value: unknown): string {
  return wellFormed(JSON.stringify(value) ?? "null");
}

/** A copy without cycles, deep nesting and getters that throw, and with numbers for BigInts. */
function pruned(root: unknown): unknown {
  const closed = new Set<object>();
  let cuts = 0;

  function copy(value: unknown, depth: number): unknown {
    if (typeof value === "bigint") return Number(value);
    if (typeof value === "function") return undefined;
    if (typeof value !== "object" || value === null) return value;
    if (closed.has(value) || depth > DEPTH) {
      cuts++;
      return undefined;
    }
    const cutsBefore = cuts;
    closed.add(value);
    try {
      const toJSON = propertyOf(value, "toJSON");
      if (typeof toJSON === "function") return copy(toJSON.call(value), depth + 1);
      const child = (key: string | number) => copy(propertyOf(value, key), depth + 1);
      if (Array.isArray(value)) return Array.from(value.keys(), child);
      return Object.fromEntries(Object.keys(value).map((key) => [key, child(key)]));
    } catch {
      return undefined;
    } finally {
      // What holds a cycle is copied once, or a tangle of them would take exponential time.
      if (cuts === cutsBefore) closed.delete(value);
    }
  }

  return copy(root, 0);
}
