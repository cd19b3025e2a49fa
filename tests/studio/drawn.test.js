import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { barriers, field, inspectorOf, savedText, selectedText, showProblem } from "./editors-page.js";
import { withStudio } from "./studio-page.js";

withStudio();

const example = (path) => readFileSync(new URL(`../../examples/${path}`, import.meta.url), "utf8");
const ORDERS = example("flowise/orders.json");

const CANVAS = JSON.stringify({
  nodes: ["ask", "write", "judge"].map((id) => ({ id, type: "llm", position: { x: 0, y: 0 }, data: { label: id } })),
  edges: [
    { source: "ask", target: "write" },
    { source: "write", target: "judge" },
    { source: "judge", target: "write" },
  ],
});

test("the first screen asks for a file, and says that it stays here", async ({ studio }) => {
  const welcome = studio.page.getByRole("region", { name: "Your own workflow" });
  expect(await welcome.innerText()).toMatch(/Drop your workflow here.*Nothing leaves this browser/s);
  await studio.open("orders.json", ORDERS);
  expect(await welcome.count()).toBe(0);
});

test.for([
  { path: "dify/support.yml", right: "1005.output#", wrong: "1005.ouput#", word: "ouput", mend: "output" },
  { path: "n8n/tickets.json", right: "$('Ticket').item", wrong: "$('Tiket').item", word: "Tiket", mend: "Ticket" },
  { path: "flowise/orders.json", right: "output.topic", wrong: "output.tpic", word: "tpic", mend: "topic" },
  { path: "langflow/faq.json", right: "{notes}", wrong: "{notes} {ntes}", word: "ntes", mend: "notes" },
])("$path is opened, mended in its form and saved", async ({ path, right, wrong, word, mend }, { studio }) => {
  const broken = example(path).replace(right, () => wrong);
  await studio.open(path.split("/")[1], broken);
  await expect.poll(() => studio.status()).toContain("Will not run");

  await studio.page.getByRole("region", { name: "Errors" }).getByRole("button").first().click();
  await expect.poll(() => selectedText(studio)).toBe(word);
  await studio.page.keyboard.type(mend);

  expect(await savedText(studio)).toBe(broken.replace(word, mend));
  expect(await studio.problems("Errors")).toEqual([]);
  expect(await barriers(studio, ".workspace")).toEqual([]);
});

test("a canvas that nothing describes is drawn, and is not called fine", async ({ studio }) => {
  await studio.open("flow.json", CANVAS);
  await expect.poll(() => studio.problems("Errors")).toEqual(["cycle"]);
  expect(await savedText(studio)).toBe(CANVAS);

  await studio.step("judge").click();
  await inspectorOf(studio).getByRole("button", { name: "Delete step" }).click();
  expect(await studio.status()).toMatch(/^Mostly not checked/);
});

test("a value that may be unset shows the branch that skips it", async ({ studio }) => {
  await studio.open("orders.json", ORDERS.replace("kindly.", "{{ httpAgentflow_0 }}"));
  await showProblem(studio, "maybe-unset");

  expect(await studio.page.locator(".cause-wire").getAttribute("aria-label")).toBe(
    "Edge from About an order? to Write",
  );
  expect(await studio.step("Find order").innerText()).toContain("skipped on this way");
  expect(await field(studio, "Messages › 1 › Content").innerText()).toContain("httpAgentflow_0");
});

test("a move asks the engine nothing, and is written when the file is saved", async ({ studio }) => {
  await studio.open("orders.json", ORDERS);
  await studio.step("Sort").hover();
  const calls = await studio.engineCalls();
  await studio.drag(studio.step("Sort"), { x: 0, y: 120 });
  expect(await studio.engineCalls()).toBe(calls);

  const [saved, original] = [JSON.parse(await savedText(studio)), JSON.parse(ORDERS)];
  expect(saved.nodes[1].position.y).toBeGreaterThan(200);
  original.nodes[1].position.y = saved.nodes[1].position.y;
  expect(saved).toEqual(original);
});

test("an edge takes the handle that it fits, and one that fits none is refused before the drop", async ({ studio }) => {
  const chain = example("flowise/poem.json");
  await studio.open("poem.json", chain);
  await studio.clickEdge("Prompt", "Chain");
  await studio.page.keyboard.press("Delete");
  await expect.poll(() => studio.problems("Errors")).toEqual(["missing-argument"]);

  await studio.carry(studio.step("Prompt").locator(".source"), studio.step("Chain").locator('[data-port="model"]'));
  await expect.poll(() => studio.advice()).toContain('takes "BaseLanguageModel" here');
  await studio.moveTo(studio.step("Chain").locator(".step-name"));
  await expect.poll(() => studio.advice()).toBe("Chain will get its Prompt from Prompt.");
  await studio.page.mouse.up();

  expect(JSON.parse(await savedText(studio)).nodes).toEqual(JSON.parse(chain).nodes);
});
