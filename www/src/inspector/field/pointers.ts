/** Keys as the tail of a JSON Pointer: `/a/b`. */
export function pointerOf(keys: readonly string[]): string {
  return keys.map((key) => `/${key.replaceAll("~", "~0").replaceAll("/", "~1")}`).join("");
}

export function isWithin(path: string, pointer: string): boolean {
  return path === pointer || path.startsWith(`${pointer}/`);
}

/** The keys that lead from `pointer` down to `path`, which is within it. */
export function keysBelow(pointer: string, path: string): string[] {
  const keys = path.slice(pointer.length).split("/").slice(1);
  return keys.map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
}
