import { expect, test } from "vitest";
import { openExample, showsFile, startNew, toolbarButton } from "./frame-page.js";
import { withStudio } from "./studio-page.js";
import { inUtf16, POEM, UNWIRED } from "./workflows.js";

withStudio();

const fix = (page) => page.getByRole("region", { name: "Errors" }).getByRole("button", { name: "a guess" }).click();
const unsavedMark = (page) => page.getByRole("banner").getByText("Unsaved changes");

async function drop(page, name, text) {
  const dataTransfer = await page.evaluateHandle(
    ([name, text]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], name));
      return transfer;
    },
    [name, text],
  );
  await page.getByRole("main").dispatchEvent("drop", { dataTransfer });
}

async function paste(page, text) {
  await page.context().grantPermissions(["clipboard-write", "clipboard-read"]);
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.getByRole("heading", { name: "flowvet" }).click();
  await page.keyboard.press("ControlOrMeta+V");
}

test.for([
  ["Unix line ends", "poem.yaml", (text) => Buffer.from(text)],
  ["Windows line ends and a byte order mark", "POEM.YAML", (text) => Buffer.from(inUtf16(text).toString("utf16le"))],
  ["carriage returns alone", "poem.yml", (text) => Buffer.from(text.replaceAll("\n", "\r"))],
  ["UTF-16", "POEM.YML", inUtf16],
  ["big-endian UTF-16", "poem.yaml", (text) => inUtf16(text).swap16()],
])("saving changes only the edited line of a file with %s", async ([, name, encode], { studio }) => {
  const text = UNWIRED.replace("a poem.", "a poème 😀.");
  await studio.open(name, encode(text));
  expect(await studio.saveBytes()).toEqual({ name, bytes: encode(text) });
  await toolbarButton(studio.page, "Source").click();
  await expect.poll(() => studio.page.locator(".source-view .cm-lintRange-error").allInnerTexts()).toEqual(["draft"]);

  await fix(studio.page);
  await unsavedMark(studio.page).waitFor();
  await studio.page.reload();

  expect(await studio.saveBytes()).toEqual({ name, bytes: encode(text.replace("[title]", "[title, draft]")) });
  expect(await unsavedMark(studio.page).count()).toBe(0);
});

test("undo and redo, by button and by key", async ({ studio }) => {
  const { page } = studio;
  const undo = () => toolbarButton(page, "Undo").click();
  const redo = () => toolbarButton(page, "Redo").click();
  const press = (keys) => () => page.keyboard.press(`ControlOrMeta+${keys}`);
  await studio.open("poem.yaml", UNWIRED);
  expect(await toolbarButton(page, "Undo").isDisabled()).toBe(true);
  await fix(page);

  for (const [back, forth] of [
    [undo, redo],
    [press("z"), press("Shift+Z")],
    [press("z"), press("y")],
  ]) {
    await back();
    await expect.poll(() => studio.problems("Errors")).toEqual(["out-of-scope"]);
    expect(await unsavedMark(page).count()).toBe(0);
    await forth();
    await expect.poll(() => studio.problems("Errors")).toEqual([]);
  }
});

test("the undo key reaches the draft from inside the source editor", async ({ studio }) => {
  const { page } = studio;
  await studio.open("poem.yaml", UNWIRED);
  await fix(page);
  await toolbarButton(page, "Source").click();

  await page.locator(".cm-line", { hasText: "Comments survive" }).click();
  await page.keyboard.press("ControlOrMeta+z");

  await expect.poll(() => studio.problems("Errors")).toEqual(["out-of-scope"]);
  expect((await studio.save()).text).toBe(UNWIRED);
});

test("a reload keeps the draft and the positions, which stay out of the file", async ({ studio }) => {
  const { page } = studio;
  const placeOf = (id) => studio.step(id).evaluate((node) => node.style.transform);
  await studio.open("poem.yaml", UNWIRED);
  await fix(page);
  const before = await placeOf("title");
  await studio.drag(studio.step("title"), { x: 90, y: 10 });
  const moved = await placeOf("title");
  expect(moved).not.toBe(before);

  await page.reload();

  await showsFile(page, "poem.yaml");
  await expect.poll(() => placeOf("title")).toBe(moved);
  expect(await unsavedMark(page).count()).toBe(1);
  expect((await studio.save()).text).toBe(UNWIRED.replace("[title]", "[title, draft]"));
});

test("a stored draft of version 1 opens whole", async ({ studio }) => {
  const { page } = studio;
  // As version 1 wrote it. Browsers hold such drafts, so this text must never change.
  const stored = String.raw`{"version":1,"fileName":"kept.yaml",
    "text":"# Kept.\nname: kept\nnodes:\n  - {id: look, kind: tool, tools: [absent]}\noutputs: [look]\n",
    "savedText":"name: kept\nnodes: []\n",
    "positions":{"[\"look\"]":{"x":123,"y":456}},
    "environment":{"name":"host.yaml","environment":{"owner":null,"tools":[{"name":"sql","inputschema":{}}]}}}`;
  studio.tab.spoil();
  // Set as the next page starts, since this one stores its own draft as it goes.
  await page.addInitScript((stored) => localStorage.setItem("flowvet.draft", stored), stored);

  await page.reload();

  await showsFile(page, "kept.yaml");
  expect(await studio.step("look").evaluate((node) => node.style.transform)).toBe("translate(123px, 456px)");
  expect(await toolbarButton(page, "Environment: host.yaml").count()).toBe(1);
  expect(await studio.problems("Gaps")).toEqual(["missing-tool"]);
  expect(await unsavedMark(page).count()).toBe(1);
  expect((await studio.save()).text).toBe(JSON.parse(stored).text);
});

test("a draft that cannot be read does not replace one that was set aside before", async ({ studio }) => {
  const { page } = studio;
  studio.tab.spoil();
  await page.addInitScript(() => {
    localStorage.setItem("flowvet.draft.unreadable", "{ earlier");
    localStorage.setItem("flowvet.draft", '{"version":2}');
  });

  await page.reload();

  const stored = (key) => page.evaluate((key) => localStorage.getItem(key), key);
  await expect.poll(() => stored("flowvet.draft.unreadable.2")).toBe('{"version":2}');
  expect(await stored("flowvet.draft.unreadable")).toBe("{ earlier");
});

test("a tab keeps its unsaved work when another stores a draft, and the other can take it up", async ({ studio }) => {
  const { page } = studio;
  await fix(page);
  await expect.poll(() => page.evaluate(() => localStorage.getItem("flowvet.draft"))).not.toBeNull();
  const opened = page.waitForEvent("popup");
  await page.evaluate(() => void window.open(location.href));
  const other = await opened;

  await openExample(other, "Inbox digest");
  await other.getByRole("button", { name: "Discard changes" }).click();

  await page.waitForFunction(() => Object.keys(localStorage).some((key) => key.startsWith("flowvet.draft.tab.")));
  await page.reload();
  await studio.edge("search_docs", "answer").waitFor({ state: "attached" });
  await other.getByRole("button", { name: "New" }).click();
  await other.getByRole("button", { name: "Go on with support-reply.yaml" }).click();
  await unsavedMark(other).waitFor();
  expect(await other.getByLabel("Edge from search_docs to answer").count()).toBe(1);
});

test("a dropped file is opened", async ({ studio }) => {
  await drop(studio.page, "dropped.yaml", POEM);

  await expect.poll(() => studio.step("polish").count()).toBe(1);
  expect(await studio.step("answer").count()).toBe(0);
});

test("a pasted workflow is opened as unsaved work, and other text is refused", async ({ studio }) => {
  await paste(studio.page, "Buy milk.");
  expect(await studio.page.getByRole("alert").innerText()).toContain("not a workflow");
  expect(await studio.step("answer").count()).toBe(1);

  await paste(studio.page, POEM);

  await unsavedMark(studio.page).waitFor();
  expect(await studio.save()).toEqual({ name: "pasted.yaml", text: POEM });
});

test("a workflow can be pasted into a dialog", async ({ studio }) => {
  await startNew(studio.page, "From pasted text");
  await studio.page.getByRole("dialog").getByRole("textbox").fill(POEM);
  await studio.page.getByRole("button", { name: "Open this text" }).click();

  await expect.poll(() => studio.step("polish").count()).toBe(1);
  expect(await studio.page.getByRole("dialog").count()).toBe(0);
});

test("a new workflow of either format is empty", async ({ studio }) => {
  for (const [title, start] of [
    ["Graph workflow", "name:"],
    ["Block workflow", "version:"],
  ]) {
    await startNew(studio.page, title);

    await expect.poll(() => studio.problems("Errors")).toEqual(["empty-workflow"]);
    expect((await studio.save()).text).toContain(start);
  }
});

test("every way of opening asks before it discards edits", async ({ studio }) => {
  const { page } = studio;
  await fix(page);

  for (const open of [
    () => studio.pick("poem.yaml", POEM),
    () => drop(page, "poem.yaml", POEM),
    () => paste(page, POEM),
    () => openExample(page, "Inbox digest"),
    () => startNew(page, "Graph workflow"),
  ]) {
    await open();
    await page.getByRole("dialog", { name: "Unsaved changes" }).getByRole("button", { name: "Cancel" }).click();
    expect(await studio.edge("search_docs", "answer").count()).toBe(1);
  }

  await openExample(page, "Inbox digest");
  await page.getByRole("button", { name: "Discard changes" }).click();
  await showsFile(page, "inbox-digest.yaml");
});

test("edits can be saved on the way to another file", async ({ studio }) => {
  const { page } = studio;
  await fix(page);
  await studio.pick("poem.yaml", POEM);
  const download = page.waitForEvent("download");

  await page.getByRole("button", { name: "Save first" }).click();

  expect((await download).suggestedFilename()).toBe("support-reply.yaml");
  await showsFile(page, "poem.yaml");
});

test("a file that is not text is refused, and the open workflow stays", async ({ studio }) => {
  await studio.pick("picture.yaml", [0x89, 0x50, 0xff, 0xfe]);

  expect(await studio.page.getByRole("alert").innerText()).toContain("picture.yaml could not be read");
  expect(await studio.step("answer").count()).toBe(1);
});
