import { mkdir, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { validate } from "flowvet";
import { expect, onTestFinished, test } from "vitest";
import { barriers, field, inspectorOf, linesOf, openSource, showProblem, underlined } from "./editors-page.js";
import { showsFile, startNew, toolbarButton } from "./frame-page.js";
import { withStudio } from "./studio-page.js";
import { inUtf16 } from "./workflows.js";

withStudio();

const GRAPH = `# The graph alone lacks a prompt, and never reads its input.
name: poem
inputs: {topic: string}
nodes:
  - id: draft
  - id: polish
    depends_on: [draft]
    instructions: Polish it.
outputs: [polish]
`;
const SOUND = {
  "workflow.yaml": "name: poem\n",
  "graph.yaml": GRAPH,
  "agents/writer.yaml": "id: draft\r\ninstructions: Write about {topic}.\r\n",
  "nodes/tidy.py": "def tidy(text):\n    return text\n",
};
const FAULTY = { ...SOUND, "agents/writer.yaml": "id: draft\ninstructions: Write about {topic} in {mood}.\n" };

const openMap = (studio, files) => studio.open("poem.json", JSON.stringify(files));
const savedFiles = async (studio) => JSON.parse((await studio.save()).text);
const fileChoice = ({ page }) => page.getByRole("combobox", { name: "File of the package" });
const sourceOf = ({ page }) => page.getByRole("textbox", { name: "Workflow source" });

async function writeFolder(files) {
  const parent = await mkdtemp(join(tmpdir(), "flowvet-"));
  onTestFinished(() => rm(parent, { recursive: true }));
  const folder = join(parent, "poem");
  for (const [path, content] of Object.entries(files)) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), content);
  }
  return folder;
}

async function chooseFolder({ page }, files) {
  const chooser = page.waitForEvent("filechooser");
  await startNew(page, "From a folder");
  await (await chooser).setFiles(await writeFolder(files));
}

/** Only the browser itself can make a drop that holds a folder. */
async function dropFolder({ page }, files) {
  const browser = await page.context().newCDPSession(page);
  const data = { items: [], files: [await writeFolder(files)], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await browser.send("Input.dispatchDragEvent", { type, x: 400, y: 400, data });
  }
}

async function retype(studio, path, text) {
  await fileChoice(studio).selectOption(path);
  await sourceOf(studio).click();
  await studio.page.keyboard.press("ControlOrMeta+a");
  await studio.page.keyboard.insertText(text);
}

test.for([
  ["chosen", chooseFolder],
  ["dropped", dropFolder],
])("a %s folder is checked as a whole, and only its own files are read", async ([, open], { studio }) => {
  await open(studio, { ...SOUND, ".env": "KEY=1", ".venv/lib.py": "", "logo.png": Buffer.from([0xff]) });

  await showsFile(studio.page, "poem.json");
  expect(validate(GRAPH).ok).toBe(false);
  expect(await studio.status()).toContain("Ready to run");
  expect(await savedFiles(studio)).toEqual(SOUND);
});

test("an entrypoint is read whatever its name ends in", async ({ studio }) => {
  const graph = JSON.stringify({ name: "p", nodes: [{ id: "only", instructions: "Go." }], outputs: ["only"] });
  await chooseFolder(studio, { "workflow.yaml": "name: p\nentrypoint: flows/main.json", "flows/main.json": graph });

  await studio.step("only").waitFor();
});

test("a folder's files may be in UTF-16, and its graph may have any extension", async ({ studio }) => {
  await chooseFolder(studio, {
    "workflow.yaml": inUtf16("name: poem\nentrypoint: GRAPH.YML\n"),
    "GRAPH.YML": inUtf16(GRAPH),
    "agents/draft.yaml": inUtf16("instructions: Write about {topic}.\n"),
  });

  await studio.step("polish").waitFor();
  expect(await studio.problems("Errors")).toEqual([]);
});

test.for([
  ["poem is not a package", { "notes.txt": "Buy milk." }],
  ["poem is too large", { ...SOUND, "data.yaml": "#".repeat(2 << 20) }],
  ["old.py could not be read", { ...SOUND, "old.py": Buffer.from([0xff]) }],
])("a folder is refused with: %s", async ([words, files], { studio }) => {
  await chooseFolder(studio, files);

  expect(await studio.page.getByRole("alert").innerText()).toContain(words);
  expect(await studio.step("answer").count()).toBe(1);
});

test("a pasted map is unsaved work, however its paths are spelled", async ({ studio }) => {
  const { "graph.yaml": graph, ...others } = SOUND;
  await startNew(studio.page, "From pasted text");
  await studio.page
    .getByRole("dialog")
    .getByRole("textbox")
    .fill(JSON.stringify({ ...others, "./graph.yaml": graph }));
  await studio.page.getByRole("button", { name: "Open this text" }).click();

  await studio.step("polish").waitFor();
  await studio.page.getByRole("banner").getByText("Unsaved changes").waitFor();
  expect(await savedFiles(studio)).toEqual(SOUND);
});

test("a problem names its file and opens it, where it can be mended and undone", async ({ studio }) => {
  const { page } = studio;
  await openMap(studio, FAULTY);
  expect(await page.locator('[data-rule="unknown-variable"]').innerText()).toContain("agents/writer.yaml, line 2");
  expect(await studio.badges("draft")).toEqual(["1 error"]);

  await showProblem(studio, "unknown-variable");

  expect(await fileChoice(studio).inputValue()).toBe("agents/writer.yaml");
  expect((await underlined(sourceOf(studio))).join("")).toContain("mood");
  expect(await barriers(studio, "main")).toEqual([]);
  await sourceOf(studio).focus();
  await page.keyboard.press("Delete");
  await expect.poll(async () => (await linesOf(sourceOf(studio))).join("\n")).not.toContain("mood");
  await expect.poll(() => studio.problems("Errors")).toEqual([]);

  await toolbarButton(page, "Undo").click();
  await expect.poll(() => studio.problems("Errors")).toEqual(["unknown-variable"]);
  expect(await savedFiles(studio)).toEqual(FAULTY);

  await fileChoice(studio).selectOption("graph.yaml");
  expect(await underlined(sourceOf(studio))).toEqual([]);
});

test("a fix changes the graph's file alone", async ({ studio }) => {
  const withPrompt = (prompt) => ({ ...SOUND, "graph.yaml": GRAPH.replace("Polish it.", prompt) });
  await openMap(studio, withPrompt("Polish {drat}."));

  await studio.page.getByRole("button", { name: 'Change it to "draft"' }).click();

  await expect.poll(() => studio.problems("Errors")).toEqual([]);
  expect(await savedFiles(studio)).toEqual(withPrompt("Polish {draft}."));
});

test("the inspector says which step has an override, and leads to it", async ({ studio }) => {
  const note = inspectorOf(studio).getByRole("note");
  await openMap(studio, SOUND);
  await studio.step("polish").click();
  await field(studio, "Instructions").waitFor();
  expect(await note.count()).toBe(0);

  await studio.step("draft").click();
  expect(await note.innerText()).toMatch(/agents\/writer\.yaml.*instructions/s);
  await note.getByRole("button").click();

  expect(await fileChoice(studio).inputValue()).toBe("agents/writer.yaml");
});

test("edits to the graph and to another file survive a reload, and both ways of saving", async ({ studio }) => {
  const { page } = studio;
  const graph = GRAPH.replace("Polish it.", "Trim it.");
  const override = `{id: draft, goal: "{topic}", tools: [t], secrets: [KEY], tool_args: {key: "\${KEY}"}}`;
  await openMap(studio, FAULTY);
  await studio.step("polish").click();
  await field(studio, "Instructions").fill("Trim it.");
  await openSource(studio);
  await retype(studio, "agents/writer.yaml", override);
  await page.getByRole("button", { name: "Show 1 unmet requirement" }).waitFor();

  await page.reload();

  await page.getByRole("banner").getByText("Unsaved changes").waitFor();
  await openSource(studio);
  const started = page.waitForEvent("download");
  await page.getByRole("button", { name: "Download this file" }).click();
  const download = await started;
  expect([download.suggestedFilename(), await readFile(await download.path(), "utf8")]).toEqual(["graph.yaml", graph]);
  expect(await savedFiles(studio)).toEqual({ ...SOUND, "graph.yaml": graph, "agents/writer.yaml": override });
});

test("the canvas follows the manifest, and a broken one loses no file", async ({ studio }) => {
  const files = { ...SOUND, "other.yaml": "{name: o, nodes: [{id: only, instructions: Go.}], outputs: [only]}" };
  const manifest = "name: poem\nentrypoint: other.yaml";
  await openMap(studio, files);
  await openSource(studio);

  await retype(studio, "workflow.yaml", "name: [");
  await expect.poll(() => studio.problems("Errors")).toEqual(["syntax"]);
  await retype(studio, "workflow.yaml", manifest);

  await studio.step("only").waitFor();
  expect(await savedFiles(studio)).toEqual({ ...files, "workflow.yaml": manifest });
});

test("a missing manifest can be written", async ({ studio }) => {
  const { "workflow.yaml": manifest, ...others } = SOUND;
  await openMap(studio, others);
  await showProblem(studio, "missing-field");

  await retype(studio, "workflow.yaml", manifest);

  await studio.step("polish").waitFor();
  expect(await savedFiles(studio)).toEqual(SOUND);
});

test("a single workflow opened after a package keeps nothing of it", async ({ studio }) => {
  await openMap(studio, FAULTY);
  await showProblem(studio, "unknown-variable");

  await studio.open("graph.yaml", GRAPH);

  expect(await fileChoice(studio).count()).toBe(0);
  expect(await linesOf(sourceOf(studio))).toEqual(GRAPH.split("\n"));
  expect((await studio.save()).text).toBe(GRAPH);
});

test("a rename follows into the overrides, and is undone as one", async ({ studio }) => {
  const { "agents/writer.yaml": _, ...others } = SOUND;
  const files = { ...others, "agents/draft.yaml": "instructions: Write about {topic}.\n" };
  await openMap(studio, files);
  await studio.step("draft").click();
  const id = field(studio, "Id");

  await id.fill("first");
  await id.press("Enter");

  await studio.step("first").waitFor();
  const renamed = { "graph.yaml": GRAPH.replaceAll("draft", "first"), "agents/first.yaml": files["agents/draft.yaml"] };
  expect(await savedFiles(studio)).toEqual({ ...others, ...renamed });
  await toolbarButton(studio.page, "Undo").click();
  expect(await savedFiles(studio)).toEqual(files);
});
