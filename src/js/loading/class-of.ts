/** Unlike `instanceof`, this also knows values from another realm, such as a frame or a test runner's sandbox. */
export function classOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}
