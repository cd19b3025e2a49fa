import { expect, test } from "vitest";
import { workload } from "../../benches/workloads.mjs";
import { holds, withStudio } from "./studio-page.js";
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

test("while an edge is drawn its targets are marked, and a cycle is refused with its reason", async ({ studio }) => {
  await studio.open("poem.yaml", POEM.replace("outputs:", "  - id: aside\n    instructions: Hum.\noutputs:"));
  const target = (id) => studio.step(id).locator(".step").getAttribute("data-target");

  await studio.carry(studio.step("polish").locator(".source"), studio.step("draft"));
  await expect.poll(() => studio.advice()).toMatch(/draft.*title/);
  expect(await Promise.all(["draft", "title", "aside"].map(target))).toEqual(["invalid", "invalid", "valid"]);
  const reason = await studio.advice();
  await studio.page.mouse.up();

  expect(await studio.page.getByRole("alert").innerText()).toContain(reason);
  expect(await studio.edge("polish", "draft").count()).toBe(0);
  expect(await target("aside")).toBe(null);
});

test("the delete key removes the selected edge or step", async ({ studio }) => {
  await studio.open("poem.yaml", POEM);

  await studio.clickEdge("draft", "title");
  await studio.page.keyboard.press("Delete");
  await expect.poll(() => studio.problems("Errors")).toEqual(["out-of-scope"]);

  await studio.step("title").click();
  await studio.page.keyboard.press("Delete");
  expect((await studio.saved()).nodes.map(({ id }) => id)).toEqual(["draft", "polish"]);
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

  const unmoved = await studio.step("title").boundingBox();
  await studio.connect(studio.step("draft"), step);
  await expect.poll(() => studio.engineCalls()).toBeGreaterThan(callsBefore);
  expect(await step.boundingBox()).toEqual(moved);
  expect(await studio.step("title").boundingBox()).toEqual(unmoved);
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

  expect(await studio.page.getByRole("alert").innerText()).toContain("body");
  expect((await studio.save()).text).toBe(NESTED);
});

test("steps that share an id are both drawn", async ({ studio }) => {
  await studio.open("twins.yaml", "name: twins\nnodes:\n  - {id: a, goal: One.}\n  - {id: a, goal: Two.}\n");

  await expect.poll(() => studio.step("a").count()).toBe(2);
  expect(await studio.problems("Errors")).toEqual(["duplicate-id"]);
});

test("a step's position survives a reload, and moving it can be undone", async ({ studio }) => {
  await studio.open("poem.yaml", POEM);
  const offset = async () => {
    const [first, last] = [await studio.step("draft").boundingBox(), await studio.step("polish").boundingBox()];
    return Math.round((10 * (last.x - first.x)) / first.width);
  };

  await studio.drag(studio.step("polish"), { x: 240, y: 0 });
  const moved = await offset();
  expect(moved).toBeGreaterThan(5);
  await studio.page.getByRole("button", { name: "Undo" }).click();
  await expect.poll(offset).toBe(0);
  await studio.page.getByRole("button", { name: "Redo" }).click();
  await studio.page.reload();
  await expect.poll(offset).toBe(moved);

  await studio.page.getByRole("button", { name: "Tidy up" }).click();
  await expect.poll(offset).toBe(0);
  expect((await studio.save()).text).toBe(POEM);
});

test("a step named as markup is shown as text", async ({ studio }) => {
  const name = `<img src=x onerror="console.error('ran')">`;
  await studio.open("markup.json", JSON.stringify({ name: "x", nodes: [{ id: name, goal: name }, { id: "b" }] }));

  await studio.connect(studio.step(name), studio.step("b"));
  await studio.step(name).click();

  expect(await studio.step(name).innerText()).toContain(name);
  expect(await studio.edge(name, "b").count()).toBe(1);
  expect(await studio.page.locator("img[onerror]").count()).toBe(0);
});

test("choosing an input marks the steps that use it, in words", async ({ studio }) => {
  await studio.open("poem.yaml", `inputs: [{ name: topic }]\n${POEM.replace("a poem.", "about {topic}.")}`);

  await studio.page.getByRole("group", { name: "Workflow inputs" }).getByRole("button", { name: "topic" }).click();

  await expect.poll(() => studio.step("draft").innerText()).toContain("uses topic");
  expect(await studio.step("title").innerText()).not.toContain("uses topic");
  expect(await studio.page.getByRole("group", { name: "Workflow outputs" }).innerText()).toContain("polish");
});

test("while the source cannot be read, the canvas keeps its steps and says so", async ({ studio }) => {
  await studio.open("nested.yaml", NESTED);
  await studio.page.getByRole("button", { name: "Source", exact: true }).click();

  await studio.page.locator(".cm-line", { hasText: "name: nested" }).click();
  await studio.page.keyboard.type(': "');

  await studio.page.getByText("This is its last readable state.").waitFor();
  expect(await studio.badges("outer")).toContain("1 error");
  expect(await studio.kind("base").isDisabled()).toBe(true);
});

test("of a thousand steps few are drawn, and one that is selected elsewhere comes into view", async ({ studio }) => {
  const workflow = workload("chain", 1000);
  workflow.nodes[700].instructions = "Review {nowhere}.";
  await studio.open("long.json", JSON.stringify(workflow));
  await studio.step("s0").waitFor();
  expect(await studio.page.locator(".step").count()).toBeLessThan(30);

  await studio.page.getByRole("region", { name: "Errors" }).getByRole("button").first().click();

  await expect.poll(() => studio.step("s700").getAttribute("aria-current")).toBe("true");
  expect(await holds(studio.page.getByRole("region", { name: "Canvas" }), studio.step("s700"))).toBe(true);
});

test("a step without an id has its badge", async ({ studio }) => {
  await studio.open("nameless.yaml", "name: nameless\nnodes:\n  - { goal: One. }\n");

  const card = studio.page.locator(".step", { hasText: "no id" });

  await expect.poll(() => card.getByRole("img").first().getAttribute("aria-label")).toBe("1 error");
});
