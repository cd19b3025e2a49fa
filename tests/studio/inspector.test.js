import { expect, test } from "vitest";
import {
  barriers,
  field,
  inspectorOf,
  linesOf,
  longChain,
  savedText,
  selectedText,
  showProblem,
  underlined,
} from "./editors-page.js";
import { withStudio } from "./studio-page.js";
import { POEM } from "./workflows.js";

withStudio();

const BLOCKS = `inputs:
  topic: { type: string, description: What about }
  tone: { type: string, required: false }
nodes:
  - id: gather
    type: task
    kind: set
    value: { "a/b": "say \\"hi\\" to \${inputs.topic} and \${nobody}" }
    out: facts
  - id: write
    type: llm
    model: small
    prompt: Write up \${facts} in a tone
    out: text
output: \${text}
`;

const button = (studio, name) => inspectorOf(studio).getByRole("button", { name, exact: true });
const choice = (studio, name) => inspectorOf(studio).getByRole("combobox", { name, exact: true });
const offer = ({ page }, name) => page.getByRole("listbox").getByRole("option", { name });

async function inspect(studio, text, ...path) {
  await studio.open("flow.yaml", text);
  await studio.step(...path).click();
  await field(studio, "Id").waitFor();
}

async function append(editor, text) {
  await editor.press("Control+End");
  await editor.page().keyboard.type(text);
}

test("a typed mistake is underlined, and undo takes it back", async ({ studio }) => {
  await inspect(studio, POEM, "title");
  const prompt = field(studio, "Instructions");
  await prompt.press("Control+End");
  await studio.page.keyboard.insertText(" Not {drafts}.");
  await expect.poll(() => underlined(prompt)).toEqual(["drafts"]);
  expect(await studio.problems("Errors")).toEqual(["unknown-variable"]);
  await prompt.press("Control+z");
  await expect.poll(() => underlined(prompt)).toEqual([]);
  expect(await linesOf(prompt)).toEqual(["Name {draft}."]);
});

test("a completion gives its type, says that it may be unset, and is accepted", async ({ studio }) => {
  await inspect(studio, BLOCKS, "write");
  await append(field(studio, "Prompt"), " of ${inputs.ton");
  const option = offer(studio, /^tone/);
  expect(await option.innerText()).toMatch(/string.*may be unset/);
  await option.click();
  expect(await savedText(studio)).toContain("in a tone of ${inputs.tone}\n");
});

test("targets are completed, also inside JSON", async ({ studio }) => {
  await inspect(studio, POEM, "draft");
  await choice(studio, "Kind").selectOption("router");
  await append(field(studio, "Routes"), '{"go": "ti');
  await offer(studio, /^title/).click();
  await field(studio, "Default route").click();
  await offer(studio, /^title/).click();
  expect(await savedText(studio)).toMatch(/go: title[\s}]+default: title/);
});

test("tools and models are completed from the environment", async ({ studio }) => {
  await studio.step("file_bug").click();
  await append(field(studio, "Tools"), "\nweb_s");
  await offer(studio, /^web_search/).click();
  await field(studio, "Provider").clear();
  await field(studio, "Provider").click();
  await offer(studio, /^openai/).click();
  expect(await savedText(studio)).toMatch(/tools: \[create_issue, web_search\][^-]*provider: openai/);
});

test("JSON is applied when it parses, and a problem selects its very word there", async ({ studio }) => {
  await studio.open("flow.yaml", BLOCKS);
  await showProblem(studio, "unknown-variable");
  await expect.poll(() => selectedText(studio)).toBe("nobody");
  const value = field(studio, "Value");
  expect(await underlined(value)).toEqual(["nobody"]);

  await value.fill("[1, ");
  await inspectorOf(studio).getByText("not JSON yet").waitFor();
  expect(await savedText(studio)).toBe(BLOCKS);
  await append(value, "2]");
  expect(await savedText(studio)).toContain("value: [1, 2]\n");

  // Undo first takes back what the workflow never had.
  await append(value, "x");
  await value.press("Control+z");
  expect(JSON.parse((await linesOf(value)).join(""))).toEqual([1, 2]);
});

test("renaming a step takes its references along, and a refusal is shown", async ({ studio }) => {
  await inspect(studio, POEM, "title");
  const id = field(studio, "Id");
  await id.fill("polish");
  await id.press("Enter");
  expect(await inspectorOf(studio).getByRole("alert").innerText()).toContain('"polish"');
  await id.fill("heading");
  await id.press("Enter");
  await studio.step("heading").waitFor();
  expect(await id.evaluate((input) => input === document.activeElement)).toBe(true);
  expect(await savedText(studio)).toBe(POEM.replaceAll("title", "heading"));
});

test("editing beside a long integer keeps its digits", async ({ studio }) => {
  const text = "name: n\nnodes:\n  - {id: send, kind: tool, tools: [post], tool_args: {chat: 1234567890123456789}}\n";
  await inspect(studio, text, "send");
  const editor = inspectorOf(studio).locator('[data-notation="json"]').getByRole("textbox").filter({ hasText: "chat" });
  expect(await editor.innerText()).toContain("1234567890123456789");
  await editor.fill('{"chat": 1234567890123456789, "thread": 9007199254740993}');
  expect(await savedText(studio)).toBe(text.replace("789}", "789, thread: 9007199254740993}"));
});

test("a variable is selected by its chip or by the cursor, and renamed", async ({ studio }) => {
  await inspect(studio, BLOCKS, "write");
  const panel = studio.page.getByRole("region", { name: "Selected variable" });
  await button(studio, "text").click();
  expect(await panel.innerText()).toMatch(/Comes from\s+write\s+Used by\s+the workflow/);

  await field(studio, "Prompt").press("Control+Home");
  await panel.getByRole("button", { name: "Close" }).click();
  for (const _ of "Write up ${f") await field(studio, "Prompt").press("ArrowRight");
  expect(await panel.innerText()).toMatch(/Comes from\s+gather\s+Used by\s+write/);
  await field(studio, "Rename variable").fill("notes");
  await field(studio, "Rename variable").press("Enter");
  expect(await savedText(studio)).toBe(BLOCKS.replaceAll("facts", "notes"));
});

test("advanced fields unfold, an emptied one is removed, and so is one that is not listed", async ({ studio }) => {
  await inspect(studio, POEM.replace("  - id: title\n", "$&    model: big\n    colour: red\n"), "title");
  expect(await field(studio, "Provider").count()).toBe(0);
  await field(studio, "Model").clear();
  expect(await field(studio, "Model").count()).toBe(1);
  await button(studio, "Remove colour").click();
  expect(await savedText(studio)).toBe(POEM);

  await inspectorOf(studio).getByRole("button", { name: "More fields" }).click();
  await choice(studio, "Off switch").selectOption("Yes");
  expect(await savedText(studio)).toContain("disabled: true");
});

test("changing the kind keeps what was written, and leaves nothing behind", async ({ studio }) => {
  await inspect(studio, POEM, "title");
  for (const kind of ["react", "map", "loop"]) await choice(studio, "Kind").selectOption(kind);
  await field(studio, "Round limit").waitFor();
  await choice(studio, "Kind").selectOption("base");
  expect((await savedText(studio)).replace("    kind: base\n", "")).toBe(POEM);
});

test("dependencies are edited without dragging, and the step is deleted", async ({ studio }) => {
  await inspect(studio, POEM, "title");
  await choice(studio, "Another step to wait for").selectOption("polish");
  expect(await inspectorOf(studio).getByRole("group", { name: "Waits for" }).innerText()).toMatch(/cycle|circle|loop/);
  expect(await button(studio, "Connect").isDisabled()).toBe(true);

  await button(studio, "Stop waiting for draft").press("Enter");
  await expect.poll(() => studio.problems("Errors")).toEqual(["out-of-scope"]);
  await choice(studio, "Another step to wait for").selectOption("draft");
  await button(studio, "Connect").press("Enter");
  await expect.poll(() => studio.problems("Errors")).toEqual([]);

  await button(studio, "Delete step").press("Enter");
  await inspectorOf(studio).getByRole("heading", { name: "Workflow" }).waitFor();
  expect(await savedText(studio)).not.toContain("id: title");
});

test("inputs are added, changed, renamed and removed", async ({ studio }) => {
  await studio.open("flow.yaml", BLOCKS);
  const input = (name) => inspectorOf(studio).getByRole("group", { name: `Input ${name}` });
  await input("topic").getByLabel("Type").selectOption("object");
  await input("topic").getByLabel("Input name").fill("theme");
  await studio.page.keyboard.press("Enter");
  await button(studio, "Remove input tone").click();
  const changed = BLOCKS.replace(/ {2}tone.*\n/, "")
    .replace("string", "object")
    .replaceAll("topic", "theme");
  expect(await savedText(studio)).toBe(changed);

  await field(studio, "New input").fill("theme");
  expect(await button(studio, "Add input").isDisabled()).toBe(true);
  await field(studio, "New input").fill("length");
  await studio.page.keyboard.press("Enter");
  await input("length").getByLabel("Required").uncheck();
  expect(await savedText(studio)).toMatch(/length:[\s{]+type: string[\s,]+required: false/);
  await showProblem(studio, "unused-input");
  await expect.poll(() => selectedText(studio)).toBe("length");
});

test("in a large workflow keystrokes wait for a pause, and none is lost", async ({ studio }) => {
  const { page } = studio;
  await studio.open("chain.yaml", longChain(400));
  studio.tab.spoil();
  await page.clock.install();
  await showProblem(studio, "unknown-variable");
  await field(studio, "Instructions").press("Control+End");
  await page.clock.pauseAt(Date.now() + 3_600_000);
  const calls = await studio.engineCalls();
  await page.keyboard.type(" and rest");
  expect(await studio.engineCalls()).toBe(calls);
  await page.clock.runFor(1000);
  expect(await studio.engineCalls()).toBeGreaterThan(calls);

  await page.keyboard.type(" a while");
  await page.clock.resume();
  expect(await savedText(studio)).toContain("Start {nowhere} and rest a while\n");
});

test("Tab passes through an editor, and axe finds nothing serious", async ({ studio }) => {
  await studio.open("flow.yaml", BLOCKS);
  expect(await barriers(studio, ".inspector")).toEqual([]);
  await inspect(studio, POEM.replace("Name {draft}", "Name {draft} {drafts}"), "title");
  await field(studio, "Instructions").press("Tab");
  expect(await field(studio, "Tools").evaluate((editor) => editor === document.activeElement)).toBe(true);
  await inspectorOf(studio).getByRole("button", { name: "More fields" }).click();
  await button(studio, "its result").click();
  await field(studio, "Condition").click();
  await studio.page.getByRole("listbox").waitFor();
  expect(await barriers(studio, ".inspector")).toEqual([]);
});
