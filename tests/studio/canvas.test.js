import { expect, test } from "vitest";
import { withStudio } from "./studio-page.js";
import { NESTED, POEM } from "./workflows.js";

withStudio();

test("the example's error is mended by drawing an edge", async ({ studio }) => {
  await expect.poll(() => studio.badges("answer")).toEqual(["1 error"]);
  expect(await studio.status()).toContain("Will not run: 1 error");

  await studio.connect(studio.step("search_docs"), studio.step("answer"));

  await expect.poll(() => studio.badges("answer")).toEqual([]);
  expect(await studio.problems("Errors")).toEqual([]);
  expect(await studio.edge("search_docs", "answer").count()).toBe(1);
});

test("removing an edge breaks a reference, and drawing it again mends it", async ({ studio }) => {
  await studio.open("poem.yaml", POEM);

  await studio.clickEdge("draft", "title");
  await studio.page.getByRole("button", { name: "Remove edge" }).click();
  await expect.poll(() => studio.problems("Errors")).toEqual(["out-of-scope"]);
  expect(await studio.edge("draft", "title").count()).toBe(0);

  await studio.drag(studio.step("draft").locator(".source"), studio.step("title"));
  await expect.poll(() => studio.problems("Errors")).toEqual([]);
});

test("a cycle is reported, until its edge is deleted by keyboard", async ({ studio }) => {
  await studio.open("poem.yaml", POEM);

  await studio.connect(studio.step("polish"), studio.step("draft"));
  await expect.poll(() => studio.problems("Errors")).toEqual(["cycle"]);

  await studio.clickEdge("polish", "draft");
  await studio.page.keyboard.press("Delete");
  await expect.poll(() => studio.problems("Errors")).toEqual([]);
});

test("the delete key leaves a selected step and its edges alone", async ({ studio }) => {
  await studio.open("poem.yaml", POEM);

  await studio.step("title").click();
  await studio.page.keyboard.press("Delete");

  expect((await studio.save()).text).toBe(POEM);
  expect(await studio.step("title").count()).toBe(1);
});

test("moving a step validates nothing, and the step stays put through an edit", async ({ studio }) => {
  await studio.open("poem.yaml", POEM);
  const step = studio.step("polish");
  await step.hover();
  const [before, callsBefore] = [await step.boundingBox(), await studio.engineCalls()];

  await studio.drag(step, { x: 240, y: 0 });
  const moved = await step.boundingBox();
  expect(moved.x).toBeGreaterThan(before.x + 200);
  expect(await studio.engineCalls()).toBe(callsBefore);

  await studio.connect(studio.step("draft"), step);
  await expect.poll(() => studio.engineCalls()).toBeGreaterThan(callsBefore);
  expect(await step.boundingBox()).toEqual(moved);
});

test("a body is drawn inside its container, which shows the body's badges too", async ({ studio }) => {
  await studio.open("nested.yaml", NESTED);
  const paths = [["outer"], ["outer", "inner"], ["outer", "inner", "second"]];
  await studio.step(...paths[2]).hover();

  const boxes = await Promise.all(paths.map((path) => studio.step(...path).boundingBox()));
  for (const [around, inside] of [boxes.slice(0, 2), boxes.slice(1)]) {
    expect(inside.x).toBeGreaterThan(around.x);
    expect(inside.y).toBeGreaterThan(around.y);
    expect(inside.x + inside.width).toBeLessThan(around.x + around.width);
    expect(inside.y + inside.height).toBeLessThan(around.y + around.height);
  }
  for (const path of paths) expect(await studio.badges(...path)).toContain("1 error");
  expect(await studio.badges("start")).toEqual([]);

  await studio.connect(studio.step("outer", "inner", "first"), studio.step(...paths[2]));
  await expect.poll(() => studio.badges("outer")).toEqual([]);
});

test("an edge into a body is refused with a reason", async ({ studio }) => {
  await studio.open("nested.yaml", NESTED);

  await studio.connect(studio.step("start"), studio.step("outer", "inner", "first"));

  expect(await studio.page.getByRole("alert").innerText()).toContain("cannot cross");
  expect((await studio.save()).text).toBe(NESTED);
});

test("steps that share an id are both drawn", async ({ studio }) => {
  await studio.open("twins.yaml", "name: twins\nnodes:\n  - {id: a, goal: One.}\n  - {id: a, goal: Two.}\n");

  await expect.poll(() => studio.step("a").count()).toBe(2);
  expect(await studio.problems("Errors")).toEqual(["duplicate-id"]);
});
