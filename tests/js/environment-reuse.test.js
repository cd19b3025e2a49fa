// An environment is read once for many calls, and never taken for the same when it is not.
import { validate } from "flowvet";
import { afterEach, expect, test, vi } from "vitest";

const WORKFLOW = "{name: w, nodes: [{id: a, kind: react, goal: Go., tools: [find]}], outputs: [a]}";
const passes = (environment, options) => validate(WORKFLOW, { environment, ...options }).ok;

afterEach(() => vi.restoreAllMocks());

test("the same content is not written out again, whatever the other options", () => {
  const tools = [{ name: "find", description: "Spotted." }];
  expect(passes({ tools })).toBe(true);
  const stringify = vi.spyOn(JSON, "stringify");

  const verdicts = [passes({ tools }, { file: "a.yaml" }), passes(undefined), passes(structuredClone({ tools }))];

  expect(verdicts).toEqual([true, true, true]);
  expect(stringify.mock.results.filter(({ value }) => value.includes("Spotted"))).toEqual([]);
});

test("a frozen one is not even looked through", () => {
  let looks = 0;
  const tool = new Proxy(Object.freeze({ name: "find" }), { ownKeys: (target) => ++looks && Reflect.ownKeys(target) });
  const tools = Object.freeze([tool]);
  expect(passes({ tools })).toBe(true);
  looks = 0;

  expect([passes({ tools }), looks]).toEqual([true, 0]);
});

const shared = (tool) => ({ schemas: { tool }, tools: [tool] });
const withGetter = (tool) =>
  Object.freeze(Object.defineProperty({}, "name", { get: () => tool.name, enumerable: true }));

test.each([
  ["plain", (tool) => ({ tools: [tool] })],
  ["frozen only on the outside", (tool) => Object.freeze({ tools: Object.freeze([tool]) })],
  ["behind a getter", (tool) => ({ tools: [withGetter(tool)] })],
  ["behind toJSON", (tool) => ({ tools: [Object.freeze({ toJSON: () => tool })] })],
  ["used twice", shared],
])("a change in place is seen: %s", (_how, around) => {
  const tool = { name: "find" };
  const environment = around(tool);
  expect(passes(environment)).toBe(true);

  tool.name = "lose";
  expect(passes(environment)).toBe(false);
});

test("so is one to an object that was used twice, and now once", () => {
  const tool = { name: "find" };
  expect(passes(shared(tool))).toBe(true);

  expect(passes({ schemas: { tool: { name: "find" } }, tools: [Object.assign(tool, { name: "lose" })] })).toBe(false);
});

test("and a key or an item that comes or goes", () => {
  const environment = { tools: [] };
  const changes = [
    () => {},
    () => Object.assign(environment, { moreTools: true }),
    () => Reflect.deleteProperty(environment, "moreTools"),
    () => environment.tools.push({ name: "find" }),
  ];

  expect(changes.map((change) => [change(), passes(environment)][1])).toEqual([false, true, false, true]);
});
