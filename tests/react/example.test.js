import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, test } from "vitest";
import { root } from "../../pkg-scripts/shell.mjs";
import { withSite } from "./site.js";

withSite("examples/react-flow");
beforeEach(({ page }) => page.getByRole("status").waitFor());

const node = (page, id) => page.locator(`.react-flow__node[data-id="${id}"]`);
const handle = (page, id, name) => node(page, id).locator(`[data-handleid="${name}"]`);
const edgeCount = (page) => page.locator(".react-flow__edge").count();
const status = (page) => page.getByRole("status").innerText();
const rulesOn = (page, id) =>
  node(page, id)
    .locator(".issue")
    .evaluateAll((issues) => issues.map((issue) => issue.dataset.rule));

/** Presses on one element, and moves to another without letting go. */
async function carry(page, from, to) {
  await from.hover();
  await page.mouse.down();
  const { x, y, width, height } = await to.boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2, { steps: 8 });
}

test("a misspelt reference shows on its node until it is mended", async ({ page }) => {
  expect(await status(page)).toBe("No issues: ready to run");
  const text = node(page, "answer").getByLabel("text");

  await text.clear();
  await expect.poll(() => rulesOn(page, "answer")).toEqual(["missing-field"]);
  await text.pressSequentially("{{ draft.txt }}");
  await expect.poll(() => rulesOn(page, "answer")).toEqual(["unknown-property"]);
  expect(await status(page)).toMatch(/^1 issue/);

  await text.fill("{{ draft.text }}");
  await expect.poll(() => status(page)).toBe("No issues: ready to run");
});

test("the form's fields are the inputs", async ({ page }) => {
  await node(page, "ask").getByLabel("fields").fill("name, topic");

  await expect.poll(() => rulesOn(page, "draft")).toEqual(["unknown-variable"]);

  await node(page, "ask").getByLabel("fields").fill("name, question, topic");
  await expect.poll(() => rulesOn(page, "ask")).toEqual(["unused-input"]);
});

test.for([
  ["closes a cycle", ["unsure", "no"], ["draft", "run"], /"draft".*"unsure"|"unsure".*"draft"/],
  ["closes a cycle, drawn backwards", ["draft", "run"], ["unsure", "no"], /"draft".*"unsure"|"unsure".*"draft"/],
  ["joins handles of different types", ["manuals", "documents"], ["answer", "run"], /documents.*flow|flow.*documents/],
])("an edge that %s is refused, with the reason", async ([, from, to, reason], { page }) => {
  await carry(page, handle(page, ...from), handle(page, ...to));
  expect(await page.getByRole("alert").innerText()).toMatch(reason);
  await page.mouse.up();

  await page.getByRole("alert").waitFor({ state: "detached" });
  expect(await edgeCount(page)).toBe(5);
});

test("a deleted edge is missed, and can be drawn again", async ({ page }) => {
  await page.locator('.react-flow__edge[data-id="5"]').click();
  await page.keyboard.press("Backspace");
  await expect.poll(() => rulesOn(page, "answer")).toHaveLength(1);

  await carry(page, handle(page, "unsure", "no"), handle(page, "answer", "run"));
  await page.mouse.up();
  await expect.poll(() => status(page)).toBe("No issues: ready to run");
  expect(await edgeCount(page)).toBe(5);
});

const edgeEnd = (page, id, end) => page.locator(`.react-flow__edge[data-id="${id}"] .react-flow__edgeupdater-${end}`);
const edgeNames = (page) =>
  page.locator(".react-flow__edge").evaluateAll((edges) => edges.map((edge) => edge.ariaLabel));

test("an edge's end may go back where it was, but the same edge cannot be drawn twice", async ({ page }) => {
  const own = handle(page, "unsure", "run");
  await carry(page, edgeEnd(page, "3", "target"), node(page, "hint"));
  const { x, y, width, height } = await own.boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2, { steps: 8 });
  await expect.poll(() => own.getAttribute("class")).toMatch(/ valid\b/);
  expect(await page.getByRole("alert").count()).toBe(0);
  await page.mouse.up();

  await carry(page, handle(page, "draft", "next"), own);
  expect(await page.getByRole("alert").innerText()).toMatch(/already/);
  await page.mouse.up();
  expect(await edgeCount(page)).toBe(5);
});

test("a handle that takes one edge refuses a second, but lets that one be moved", async ({ page }) => {
  await carry(page, handle(page, "draft", "next"), handle(page, "answer", "run"));
  await page.getByRole("alert").waitFor();
  await page.mouse.up();
  expect(await edgeCount(page)).toBe(5);

  await carry(page, edgeEnd(page, "5", "source"), handle(page, "draft", "next"));
  await page.mouse.up();
  await expect.poll(() => edgeNames(page)).toContain("Edge from draft to answer");
  expect(await edgeCount(page)).toBe(5);
});

test("a rename carries edges and references along, and a taken name is refused", async ({ page }) => {
  const rename = async (id, to) => {
    await node(page, id).getByLabel("name").fill(to);
    await page.keyboard.press("Enter");
  };
  await rename("draft", "writer");

  await expect.poll(() => node(page, "answer").getByLabel("text").inputValue()).toBe("{{ writer.text }}");
  await expect.poll(() => edgeNames(page)).toContain("Edge from writer to unsure");
  expect(await status(page)).toBe("No issues: ready to run");

  await rename("writer", "ask");
  const complaint = await node(page, "writer")
    .getByLabel("name")
    .evaluate((input) => input.validationMessage);
  expect(complaint).toMatch(/already/);
});

test("a fix is one click", async ({ page }) => {
  const text = node(page, "answer").getByLabel("text");
  await text.fill("{{ draft.txt }}");
  await node(page, "answer").getByRole("button").click();

  await expect.poll(() => text.inputValue()).toBe("{{ draft.text }}");
  await expect.poll(() => status(page)).toBe("No issues: ready to run");
});

test("moving a node makes no call into wasm", async ({ page }) => {
  const calls = await page.evaluate(() => window.engineCalls);
  const before = await node(page, "draft").boundingBox();

  await carry(page, node(page, "draft").locator(".port").first(), node(page, "hint"));
  await page.mouse.up();

  expect(await node(page, "draft").boundingBox()).not.toEqual(before);
  expect(calls).toBeGreaterThan(0);
  expect(await page.evaluate(() => window.engineCalls)).toBe(calls);
});

test("the guide quotes the example, whose integration is under 30 lines", () => {
  const textOf = (path) => readFileSync(join(root, path), "utf8");
  const integration = textOf("examples/react-flow/src/CheckedFlow.tsx");

  expect(integration.split("\n").length).toBeLessThan(30);
  expect(textOf("docs/guides/react-flow.md")).toContain(integration);
  expect(textOf("docs/guides/react-flow.md")).toContain(textOf("examples/react-flow/src/kinds.ts"));
});
