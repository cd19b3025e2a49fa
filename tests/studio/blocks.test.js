import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { withStudio } from "./studio-page.js";

withStudio();

const TRIAGE = readFileSync(new URL("../../examples/triage.yaml", import.meta.url), "utf8");
const ROUTE = ["each_ticket", "route"];

async function holds(outer, inner) {
  const [around, inside] = [await outer.boundingBox(), await inner.boundingBox()];
  // Lanes are drawn inside their container's border, which steps are not.
  const slack = 3;
  return (
    inside.x + slack >= around.x &&
    inside.y + slack >= around.y &&
    inside.x + inside.width <= around.x + around.width + slack &&
    inside.y + inside.height <= around.y + around.height + slack
  );
}

test("each branch has its own lane, and a loop holds its body", async ({ studio }) => {
  await studio.open("triage.yaml", TRIAGE);
  const [page, draft] = [studio.step(...ROUTE, "page"), studio.step(...ROUTE, "draft")];
  const lanesAround = (step) => Promise.all(["then", "else"].map((name) => holds(studio.lane(name, ...ROUTE), step)));
  await draft.hover();

  expect(await lanesAround(page)).toEqual([true, false]);
  expect(await lanesAround(draft)).toEqual([false, true]);
  expect(await holds(studio.step("each_ticket"), studio.step(...ROUTE))).toBe(true);
  expect(await holds(studio.step("each_ticket"), studio.step("search"))).toBe(false);

  await studio.drag(draft, page);
  expect(await lanesAround(draft)).toEqual([false, true]);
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
