import { rules, validate } from "flowvet";
import { expect, test } from "vitest";
import { openExample } from "./frame-page.js";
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

  await expect.poll(() => studio.step("outer", "inner", "second").getAttribute("aria-current")).toBe("true");
  expect(await problem.getAttribute("aria-current")).toBe("true");
});

test("selecting a step scrolls the list to its problem", async ({ studio }) => {
  const inputs = Array.from({ length: 40 }, (_, i) => ({ name: `unused_${i}` }));
  await studio.open("many.json", JSON.stringify({ name: "many", inputs, nodes: [{ id: "last", goal: "{nope}" }] }));
  const problem = studio.page.locator('li[data-rule="unknown-variable"]');
  const isInView = async () =>
    (await problem.count()) > 0 && (await problem.boundingBox()).y < studio.page.viewportSize().height;
  expect(await isInView()).toBe(false);

  await studio.step("last").click();

  await expect.poll(isInView).toBe(true);
});

test("one click mends the first screen", async ({ studio }) => {
  expect(await studio.status()).toContain("Will not run: 1 error");

  const fix = 'Make step "answer" wait for step "search_docs" a guess';
  await studio.page.getByRole("button", { name: fix }).click();

  await expect.poll(() => studio.status()).toMatch(/^Ready to run\n/);
});

test("a reference that a deleted edge breaks is fixed with one click", async ({ studio }) => {
  await studio.open("poem.yaml", POEM);
  await studio.clickEdge("draft", "title");
  await studio.page.keyboard.press("Delete");
  await expect.poll(() => studio.problems("Errors")).toEqual(["out-of-scope"]);

  await studio.page.getByRole("region", { name: "Errors" }).getByRole("button", { name: "a guess" }).click();

  await expect.poll(() => studio.status()).toContain("Ready to run");
  expect(await studio.edge("draft", "title").count()).toBe(1);
});

test("the four kinds are kept apart, a safe fix says so, and suppressed problems are counted", async ({ studio }) => {
  const panel = studio.page.getByRole("complementary", { name: "Problems" });
  await openExample(studio.page, "Release notes");
  await expect.poll(() => studio.problems("Errors")).toEqual(["unknown-variable", "misspelled-tool"]);
  expect(await studio.problems("Gaps")).toEqual(["missing-tool"]);
  expect(await studio.problems("Warnings")).toEqual(["unused-input", "literal-braces"]);
  expect(await studio.problems("Info")).toEqual(["default-model"]);

  await panel.getByRole("button", { name: "safe fix" }).click();
  await panel.getByText("1 suppressed problem").click();

  await expect.poll(() => studio.problems("Warnings")).toEqual(["unused-input"]);
  expect(await panel.innerText()).toContain("The host reads it.");
});

test("the rule's docs are shown on request", async ({ studio }) => {
  const { summary, example } = rules().find(({ id }) => id === "out-of-scope");
  const problem = studio.page.locator('li[data-rule="out-of-scope"]');
  expect(await problem.innerText()).not.toContain(summary);

  await problem.getByText("Details").click();

  await expect.poll(() => problem.innerText()).toContain(summary);
  expect(await problem.innerText()).toContain(example.good.trim());
});

test("thousands of problems are paged, and those past the limit are counted", async ({ studio }) => {
  const names = (step) => Array.from({ length: 100 }, (_, i) => `{nope_${step}_${i}}`).join(" ");
  const nodes = Array.from({ length: 105 }, (_, i) => ({ id: `s${i}`, goal: names(i) }));
  const text = JSON.stringify({ name: "many", nodes });
  const { errors, omitted } = validate(text);
  const section = studio.page.getByRole("region", { name: "Errors" });
  await studio.open("many.json", text);
  await section.getByText(errors.length.toLocaleString("en"), { exact: true }).waitFor();

  await section.getByRole("button", { name: "Next page" }).click();

  expect(await section.getByRole("listitem").count()).toBe(25);
  expect(await section.getByRole("listitem").first().innerText()).toContain(errors[25].message);
  expect(await studio.page.getByText(`${omitted} more problems left out`).count()).toBe(1);
});

test("a sound workflow has no problems", async ({ studio }) => {
  await studio.open("poem.yaml", POEM);

  expect(await studio.page.getByLabel("Problems", { exact: true }).innerText()).toContain("No problems found");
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
  expect(await studio.page.getByLabel("Problems", { exact: true }).innerText()).toContain(id);
  expect(await studio.page.getByRole("main").locator("img[src]").count()).toBe(0);
});
