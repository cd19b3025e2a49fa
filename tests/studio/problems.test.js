import { validate } from "flowvet";
import { expect, test } from "vitest";
import { withStudio } from "./studio-page.js";
import { NESTED, POEM } from "./workflows.js";

withStudio();

test("the list shows the package's own words, and a click selects the step", async ({ studio }) => {
  await studio.open("nested.yaml", NESTED);
  const [{ message, suggestion }] = validate(NESTED).errors;
  const problem = studio.page.getByRole("region", { name: "Errors" }).getByRole("listitem");
  expect(await problem.innerText()).toContain(message);
  expect(await problem.innerText()).toContain(suggestion);

  await problem.getByText(message).click();

  await expect.poll(() => studio.step("outer", "inner", "second").getAttribute("class")).toContain("selected");
  expect(await problem.getAttribute("aria-current")).toBe("true");
});

test("selecting a step scrolls the list to its problem", async ({ studio }) => {
  const inputs = Array.from({ length: 12 }, (_, i) => ({ name: `unused_${i}` }));
  await studio.open("many.json", JSON.stringify({ name: "many", inputs, nodes: [{ id: "last", goal: "{nope}" }] }));
  const problem = studio.page.locator('[data-rule="unknown-variable"]');
  const isInView = async () => (await problem.boundingBox()).y < studio.page.viewportSize().height;
  expect(await isInView()).toBe(false);

  await studio.step("last").click();

  await expect.poll(isInView).toBe(true);
});

test("tools are unchecked until an environment is chosen, which keeps the edits", async ({ studio }) => {
  await studio.connect(studio.step("search_docs"), studio.step("answer"));
  await expect.poll(() => studio.status()).toMatch(/No errors found.*Not checked:.*tools/s);
  expect(await studio.problems("Gaps")).toEqual([]);

  await studio.page.getByLabel("Environment").selectOption("neurosurfer");

  await expect.poll(() => studio.problems("Gaps")).toEqual(["missing-tool"]);
  expect(await studio.problems("Errors")).toEqual([]);
  expect(await studio.badges("file_bug")).toEqual(["1 gap"]);
  expect(await studio.status()).toContain("Will not run: 1 gap");
  expect(await studio.status()).not.toContain("tools");
});

test("a sound workflow has no problems", async ({ studio }) => {
  await studio.open("poem.yaml", POEM);

  expect(await studio.page.getByLabel("Problems").innerText()).toContain("No problems found");
});

test("text that does not parse is a problem with a line", async ({ studio }) => {
  await studio.open("broken.yaml", "name: a\nname: b\nnodes: []\n");

  expect(await studio.problems("Errors")).toContain("syntax");
  expect(await studio.page.getByRole("region", { name: "Errors" }).innerText()).toContain("line 2");
});

test("markup in a workflow is shown as text", async ({ studio }) => {
  const id = "<img src=x onerror=alert(1)>";
  await studio.open("markup.json", JSON.stringify({ name: id, nodes: [{ id, goal: `${id} {nope}` }] }));

  await expect.poll(() => studio.step(id).innerText()).toContain(id);
  expect(await studio.page.getByLabel("Problems").innerText()).toContain(id);
  expect(await studio.page.getByRole("main").locator("img").count()).toBe(0);
});
