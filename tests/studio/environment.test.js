import { expect, test } from "vitest";
import { chooseBundledEnvironment, openEnvironment, openExample, showsFile, toolbarButton } from "./frame-page.js";
import { withStudio } from "./studio-page.js";
import { inUtf16 } from "./workflows.js";

withStudio();

const TWO_TOOLS = `name: two_tools
nodes:
  - { id: look, kind: tool, tools: [web_search], tool_args: { query: bees } }
  - { id: note, kind: tool, tools: [take_note], depends_on: [look] }
outputs: [note]
`;

async function loadFile(dialog, name, text) {
  const chooser = dialog.page().waitForEvent("filechooser");
  await dialog.getByRole("button", { name: "Load a file…" }).click();
  await (await chooser).setFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
}

async function pasteReply(dialog, reply) {
  await dialog.getByLabel("Paste an MCP").fill(JSON.stringify(reply));
  await dialog.getByRole("button", { name: "Add its tools" }).click();
}

async function tryValue(dialog, name, value) {
  await dialog.getByLabel(`Value to try for ${name}`).fill(value);
  await dialog.getByRole("button", { name: `Try ${name}` }).click();
}

const requirement = (dialog, name) => dialog.getByRole("listitem").filter({ hasText: name }).innerText();
const gaps = (page) => page.locator('li[data-rule="missing-tool"]').count();

test("tools are unchecked until an environment is chosen, which outlasts the file", async ({ studio }) => {
  await studio.open("two.yaml", TWO_TOOLS);
  await expect.poll(() => studio.status()).toMatch(/as far as checked.*Not checked:.*tools/s);

  await chooseBundledEnvironment(studio.page);
  await expect.poll(() => studio.problems("Gaps")).toEqual(["missing-tool"]);
  expect(await studio.status()).toContain("Will not run: 1 gap");

  await openExample(studio.page, "Sales report");
  await showsFile(studio.page, "sales-report.yaml");
  expect(await toolbarButton(studio.page, "Environment: neurosurfer").count()).toBe(1);

  await (await openEnvironment(studio.page)).getByRole("button", { name: "Use none" }).click();
  await expect.poll(() => gaps(studio.page)).toBe(0);
});

test("an environment file may be in UTF-16", async ({ studio }) => {
  await studio.open("two.yaml", TWO_TOOLS);

  await loadFile(await openEnvironment(studio.page), "HOST.YML", inUtf16("tools:\n  - name: web_search\n"));

  await expect.poll(() => gaps(studio.page)).toBe(1);
});

test("MCP replies add up, bare or in their envelope", async ({ studio }) => {
  await studio.open("two.yaml", TWO_TOOLS);
  const dialog = await openEnvironment(studio.page);

  await pasteReply(dialog, { tools: [{ name: "web_search", annotations: {} }], nextCursor: "2" });
  await expect.poll(() => studio.status()).toMatch(/Not checked:.*tools/s);
  expect(await gaps(studio.page)).toBe(0);
  expect(await dialog.getByRole("alert").innerText()).toContain("next page");

  await pasteReply(dialog, { jsonrpc: "2.0", id: 1, result: { tools: [{ name: "take_note" }] } });
  await expect.poll(() => gaps(studio.page)).toBe(0);
  expect(await dialog.innerText()).toContain("2 tools");
});

test("a pasted reply does not inherit the examples' imagined tools", async ({ studio }) => {
  const dialog = await openEnvironment(studio.page);

  await pasteReply(dialog, { tools: [{ name: "web_search" }] });

  await expect.poll(() => gaps(studio.page)).toBe(1);
  expect(await dialog.innerText()).toContain("Environment: MCP tools");
});

test("a malformed file or reply is refused with its reason, and changes nothing", async ({ studio }) => {
  const dialog = await openEnvironment(studio.page);
  const reason = () => dialog.getByRole("alert").innerText();

  await loadFile(dialog, "host.yaml", "tols: []");
  await expect.poll(reason).toContain("tols is not a known key");
  await pasteReply(dialog, { jsonrpc: "2.0", id: 1, error: { code: -32601 } });
  await expect.poll(reason).toContain("No tools were added: environment is a server's reply with an error");
  await pasteReply(dialog, { tools: [{ title: "Nameless" }] });
  await expect.poll(reason).toContain("name");

  expect(await dialog.innerText()).toContain("Environment: for the examples");
});

test("requirements say what must be set, and what is set but unusable", async ({ studio }) => {
  await openExample(studio.page, "Sales report");
  await expect.poll(() => studio.status()).toContain("Needs 2 values before a run");
  await studio.page.getByRole("button", { name: "Show 2 unmet requirements" }).click();
  const dialog = studio.page.getByRole("dialog");
  expect(await requirement(dialog, "SALES_DB_URL")).toMatch(/Must be set.*step query_sales/s);

  await tryValue(dialog, "SALES_DB_URL", "no-scheme");
  await expect.poll(() => requirement(dialog, "SALES_DB_URL")).toContain("Set, but unusable");
  await tryValue(dialog, "SALES_DB_URL", "postgresql://db.example/sales");
  await tryValue(dialog, "CHAT_TOKEN", "anything");
  await dialog.getByRole("button", { name: "Done" }).click();

  await expect.poll(() => studio.status()).toBe("Ready to run");
});

test("no secret value is shown or stored", async ({ studio }) => {
  const { page } = studio;
  const host = `values: { CHAT_TOKEN: hush-value }
servers: [{ name: git, config: { args: [hush-argument], env: { A: hush-setting, B: "\${GIT_TOKEN}" } } }]`;
  await openExample(page, "Sales report");
  const dialog = await openEnvironment(page);
  await loadFile(dialog, "host.yaml", host);
  await expect.poll(() => requirement(dialog, "GIT_TOKEN")).toContain("server git");
  await tryValue(dialog, "SALES_DB_URL", "hush-typed");
  await expect.poll(() => requirement(dialog, "SALES_DB_URL")).not.toContain("Must be set");

  expect(await dialog.getByLabel("Value to try for SALES_DB_URL").inputValue()).toBe("");
  expect(await page.content()).not.toContain("hush");
  await page.reload();

  await expect.poll(() => studio.status()).toContain("Needs 3 values");
  const stored = await page.evaluate(() => JSON.stringify([{ ...localStorage }, { ...sessionStorage }]));
  expect(stored).toContain("host.yaml");
  expect(stored).not.toContain("hush");
});
