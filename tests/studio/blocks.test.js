import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { holds, withStudio } from "./studio-page.js";

withStudio();

const TRIAGE = readFileSync(new URL("../../examples/triage.yaml", import.meta.url), "utf8");
const ROUTE = ["each_ticket", "route"];

const ids = (blocks) => blocks.map(({ id }) => id);

test("each branch has its own lane, and a loop holds its body", async ({ studio }) => {
  await studio.open("triage.yaml", TRIAGE);
  const [page, draft] = [studio.step(...ROUTE, "page"), studio.step(...ROUTE, "draft")];
  const lanesAround = (step) => Promise.all(["then", "else"].map((name) => holds(studio.lane(name, ...ROUTE), step)));
  await draft.hover();

  expect(await lanesAround(page)).toEqual([true, false]);
  expect(await lanesAround(draft)).toEqual([false, true]);
  expect(await holds(studio.step("each_ticket"), studio.step(...ROUTE))).toBe(true);
  expect(await holds(studio.step("each_ticket"), studio.step("search"))).toBe(false);
});

test("edges follow the order of each list of blocks", async ({ studio }) => {
  await studio.open("triage.yaml", TRIAGE);
  const edges = studio.page.getByLabel("Edge from");

  await expect
    .poll(() => edges.evaluateAll((elements) => elements.map((edge) => edge.ariaLabel).sort()))
    .toEqual(["Edge from page to note_page", "Edge from rate to route", "Edge from search to each_ticket"]);
});

test("a sequence can be neither cut nor added to", async ({ studio }) => {
  await studio.open("triage.yaml", TRIAGE);

  await studio.clickEdge("search", "each_ticket");
  expect(await studio.page.getByRole("button", { name: "Remove edge" }).count()).toBe(0);
  await studio.page.keyboard.press("Delete");

  expect(await studio.edge("search", "each_ticket").count()).toBe(1);
  expect(await studio.step("search").locator(".source").isVisible()).toBe(false);
  expect(await studio.page.getByRole("alert").count()).toBe(0);
  expect((await studio.save()).text).toBe(TRIAGE);
});

test("a fault in a branch shows on its block and on the blocks around it", async ({ studio }) => {
  await studio.open("triage.yaml", TRIAGE.replace("answer to this ticket: ${ticket", "answer to this ticket: ${tiket"));

  await expect.poll(() => studio.problems("Errors")).toEqual(["unknown-variable"]);
  expect(await studio.badges(...ROUTE, "draft")).toEqual(["1 error"]);
  expect(await studio.badges("each_ticket")).toEqual(["1 error"]);
  expect(await studio.badges(...ROUTE, "page")).toEqual([]);
});

test("a block is dragged before another, with a warning of what that breaks", async ({ studio }) => {
  await studio.open("triage.yaml", TRIAGE);

  await studio.carry(studio.step(...ROUTE, "note_page"), studio.lane("then", ...ROUTE).getByText("then"));
  await expect.poll(() => studio.advice()).toMatch(/in route \(then\), before page\s+Nothing breaks/);
  await studio.page.mouse.up();
  await studio.edge("note_page", "page").waitFor({ state: "attached" });

  await studio.carry(studio.step("each_ticket", "rate"), studio.step("search").getByText("search", { exact: true }));
  await expect.poll(() => studio.advice()).toMatch(/at the top level, before search.*ticket/s);
  expect(await studio.problems("Errors")).toEqual([]);
  await studio.page.mouse.up();

  await expect.poll(() => studio.badges("rate")).toEqual(["1 error"]);
  const { nodes } = await studio.saved();
  expect(ids(nodes)).toEqual(["rate", "search", "each_ticket"]);
  expect(ids(nodes[2].body[0].then)).toEqual(["note_page", "page"]);
});

test("a block that is let go where it was goes back, and validates nothing", async ({ studio }) => {
  await studio.open("triage.yaml", TRIAGE);
  const search = studio.step("search");
  await search.hover();
  const [before, calls] = [await search.boundingBox(), await studio.engineCalls()];

  await studio.drag(search, { x: 150, y: 0 });

  await expect.poll(() => search.boundingBox()).toEqual(before);
  expect(await studio.engineCalls()).toBe(calls);
});

test("an empty branch takes a block from the palette", async ({ studio }) => {
  await studio.open("new.yaml", 'version: "1"\nnodes:\n  - { id: first, type: task, kind: set, value: 1 }\n');

  await studio.kind("if").click();
  await studio.drag(studio.kind("llm"), studio.lane("else", "if_1"));

  await studio.step("if_1", "llm_1").waitFor();
  expect(await holds(studio.lane("else", "if_1"), studio.step("if_1", "llm_1"))).toBe(true);
  expect((await studio.saved()).nodes[1]).toMatchObject({ id: "if_1", else: [{ id: "llm_1", type: "llm" }] });
});

test("a block is moved to the other branch by keyboard", async ({ studio }) => {
  await studio.open("triage.yaml", TRIAGE);

  await studio.step(...ROUTE, "draft").press("m");
  await studio.page.keyboard.press("ArrowUp");
  await expect.poll(() => studio.advice()).toContain("in route (then), after note_page");
  await studio.page.keyboard.press("Enter");

  const route = (await studio.saved()).nodes[1].body[1];
  expect(ids(route.then)).toEqual(["page", "note_page", "draft"]);
});
