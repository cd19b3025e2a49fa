import { expect, test } from "vitest";
import {
  barriers,
  field,
  inspectorOf,
  linesOf,
  longChain,
  openSource,
  savedText,
  selectedText,
  showProblem,
  underlined,
} from "./editors-page.js";
import { withStudio } from "./studio-page.js";
import { NESTED, POEM } from "./workflows.js";

withStudio();

async function typeAtEndOf(source, line, text) {
  await source.locator(".cm-line", { hasText: line }).click();
  await source.press("End");
  await source.page().keyboard.type(text);
}

test("the canvas follows the source, and the source follows back with its cursor in place", async ({ studio }) => {
  await studio.open("poem.yaml", POEM);
  const source = await openSource(studio);
  await typeAtEndOf(source, "Name {draft}", " Be brief.");
  await expect.poll(() => studio.step("title").innerText()).toContain("Be brief.");

  // This changes lines both above and below the cursor.
  await field(studio, "Name").fill("ode");
  await field(studio, "Outputs").fill("title");
  await expect.poll(() => linesOf(source)).toEqual(expect.arrayContaining(["name: ode", "outputs: [title]"]));
  await source.focus();
  await studio.page.keyboard.type(" Now.");
  expect(await linesOf(source)).toContain("    instructions: Name {draft}. Be brief. Now.");
});

test("text that does not parse is kept and marked, and undo mends it", async ({ studio }) => {
  await studio.open("poem.yaml", POEM);
  const source = await openSource(studio);
  await typeAtEndOf(source, "name: poem", ":");
  await expect.poll(() => studio.problems("Errors")).toEqual(["syntax"]);
  expect(await source.locator(".cm-lintRange, .cm-lintPoint").count()).toBe(1);
  expect(await studio.step("polish").isVisible()).toBe(true);
  expect(await inspectorOf(studio).innerText()).toContain("cannot be read");

  await showProblem(studio, "syntax");
  await expect.poll(() => source.evaluate((element) => element === document.activeElement)).toBe(true);
  await studio.page.keyboard.press("Control+z");
  await expect.poll(() => linesOf(source)).toContain("name: poem");
  expect(await savedText(studio)).toBe(POEM);
});

test("a byte order mark and mixed line endings survive typing", async ({ studio }) => {
  const file = `\ufeff${POEM.replaceAll("\n", "\r\n").replace("nodes:\r\n", "nodes:\n")}`;
  await studio.open("poem.yaml", file);
  const source = await openSource(studio);
  await source.press("Control+Home");
  await studio.page.keyboard.type("# First\n");
  await typeAtEndOf(source, "Name {draft}", " {oops}\nwrites: named");
  await expect.poll(() => underlined(source)).toContain("oops");
  await source.press("Control+End");
  await source.press("Backspace");

  const typed = file.replace("\ufeff", "\ufeff# First\r\n").replace("{draft}.", "{draft}. {oops}\r\n    writes: named");
  expect(await savedText(studio)).toBe(typed.slice(0, -2));
});

test("a problem's word is underlined and selected, and its tooltip mends it", async ({ studio }) => {
  await studio.open("nested.yaml", NESTED);
  const source = await openSource(studio);
  await expect.poll(() => underlined(source)).toContain("first");
  await showProblem(studio, "out-of-scope");
  await source.focus();
  await expect.poll(() => selectedText(studio)).toBe("first");

  await source.locator(".cm-lintRange-error").hover();
  await studio.page.locator(".cm-tooltip").getByRole("button").click();
  await expect.poll(() => studio.problems("Errors")).toEqual([]);
  expect(await source.innerText()).toContain("depends_on: [first]");
});

test("in a large workflow keystrokes do not reach the engine, yet undo and saving see them", async ({ studio }) => {
  const { page } = studio;
  const chain = longChain(400);
  await studio.open("chain.yaml", chain);
  const source = await openSource(studio);
  studio.tab.spoil();
  await page.clock.install();
  await typeAtEndOf(source, "name: chain", "");
  await page.clock.pauseAt(Date.now() + 3_600_000);
  const calls = await studio.engineCalls();
  await page.keyboard.type("_gone");
  expect(await studio.engineCalls()).toBe(calls);

  await page.keyboard.press("Control+z");
  await page.keyboard.type("_kept");
  await page.clock.resume();
  expect(await savedText(studio)).toBe(chain.replace("chain", "chain_kept"));
});

test("JSON is highlighted, Tab leaves the editor, and axe finds nothing serious", async ({ studio }) => {
  const workflow = { name: "one", nodes: [{ id: "a", instructions: "Use {b}.", disabled: false }] };
  await studio.open("one.json", JSON.stringify(workflow, null, 2));
  const source = await openSource(studio);
  const colourOf = (words) => source.getByText(words, { exact: true }).evaluate((span) => getComputedStyle(span).color);
  expect(new Set(await Promise.all(['"name"', '"one"', "false"].map(colourOf))).size).toBe(3);
  await source.press("Tab");
  expect(await source.evaluate((element) => element === document.activeElement)).toBe(false);
  expect(await barriers(studio, ".source-view")).toEqual([]);
});
