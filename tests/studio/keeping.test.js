// Ways in which work could be lost.
import { expect, test } from "vitest";
import { field, inspectorOf, openSource, showProblem } from "./editors-page.js";
import { openEnvironment } from "./frame-page.js";
import { withStudio } from "./studio-page.js";

withStudio();

const FLOW = `name: notes
inputs: { pages: array }
nodes:
  - { id: find, kind: tool, tools: [web_search], tool_args: { query: bees } }
  - id: each
    kind: map
    over: inputs.pages
    body: [{ id: note, instructions: Sum it up. }]
  - { id: draft, depends_on: [find, each], instructions: Write }
outputs: [draft]
`;

const button = (studio, name) => studio.page.getByRole("button", { name, exact: true });

test("Ctrl+S takes an id that is still being typed", async ({ studio }) => {
  await studio.open("notes.yaml", FLOW);
  await studio.step("find").click();
  await field(studio, "Id").fill("search");
  await Promise.all([studio.page.waitForEvent("download"), studio.page.keyboard.press("ControlOrMeta+s")]);

  expect(await studio.page.getByText("Unsaved changes").count()).toBe(0);
  expect((await studio.save()).text).toBe(FLOW.replaceAll("find", "search"));
});

test("text that is no JSON yet is there again when its step is", async ({ studio }) => {
  await studio.open("notes.yaml", FLOW);
  await studio.step("find").click();
  const json = inspectorOf(studio).locator('[data-notation="json"]').first().getByRole("textbox");
  await json.fill('{"query": wasps');
  await studio.step("draft").click();
  await studio.step("find").click();

  expect(await json.innerText()).toBe('{"query": wasps');
});

test("Done takes a reply that was pasted, and a page of tools is not the whole list", async ({ studio }) => {
  await studio.open("notes.yaml", FLOW);
  const dialog = await openEnvironment(studio.page);
  await dialog.getByLabel("Paste an MCP tools/list reply").fill('{"tools": [{"name": "a"}], "nextCursor": "2"}');
  await button(studio, "Done").click();

  await button(studio, "Environment: MCP tools").waitFor();
  expect(await studio.status()).toMatch(/as far as checked.*tools/s);
});

test("a layout is not discarded without a word", async ({ studio }) => {
  await studio.open("notes.yaml", FLOW);
  await studio.drag(studio.step("draft"), { x: 90, y: 10 });
  await studio.pick("other.yaml", FLOW);

  expect(await studio.page.getByRole("dialog").innerText()).toContain("would discard your layout of notes.yaml");
});

test("a container with steps can only become another container", async ({ studio }) => {
  await studio.open("notes.yaml", FLOW);
  await studio.step("each").locator(".step-name").click();

  const kinds = await inspectorOf(studio).getByLabel("Kind").getByRole("option").allTextContents();
  expect(kinds.sort()).toEqual(["loop", "map", "subgraph"]);
});

test("a double click adds one step, which takes the focus", async ({ studio }) => {
  await studio.open("notes.yaml", FLOW);
  await studio.kind("base").dblclick();

  await expect.poll(() => studio.page.evaluate(() => document.activeElement.ariaLabel)).toBe("Step base_1");
  expect(await studio.step("base_2").count()).toBe(0);
});

test("Tab takes a completion, which closes its placeholder", async ({ studio }) => {
  await studio.open("notes.yaml", FLOW.replace("Write", '"Write {fi"'));
  await studio.step("draft").click();
  await field(studio, "Instructions").click();
  await studio.page.keyboard.press("End");
  await studio.page.keyboard.type("n");
  await studio.page.getByRole("option", { name: /^find/ }).waitFor();
  // A list that has only just come up takes no keys.
  await studio.page.waitForTimeout(100);
  await studio.page.keyboard.press("Tab");

  expect(await field(studio, "Instructions").innerText()).toBe("Write {find}");
});

test("a syntax error opens the source at its line, and the source can be searched", async ({ studio }) => {
  await studio.open("notes.yaml", FLOW.replace("kind: map", "kind: [map"));
  await showProblem(studio, "syntax");
  await studio.page.getByRole("textbox", { name: "Workflow source" }).waitFor();
  await button(studio, "Source").click();

  await (await openSource(studio)).click();
  await studio.page.keyboard.press("ControlOrMeta+f");
  await studio.page.getByRole("textbox", { name: "Find" }).waitFor();
  expect(await studio.page.locator('[data-rule="syntax"]').innerText()).toMatch(/line \d/);
});

test("a variable that is read is renamed with its readers", async ({ studio }) => {
  const flow = FLOW.replace("tools:", "writes: found, tools:").replace("Write", '"Use {found}"');
  await studio.open("notes.yaml", flow);
  await studio.step("find").click();
  await inspectorOf(studio).locator('input[value="found"]').fill("hits");
  await studio.page.keyboard.press("Enter");

  expect((await studio.save()).text).toBe(flow.replaceAll("found", "hits"));
});
