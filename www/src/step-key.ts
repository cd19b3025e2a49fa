/** A step's path as a key for maps. An id is any text, so no separator would be safe. */
export function stepKey(path: readonly string[]): string {
  return JSON.stringify(path);
}
