import { expect, test } from "vitest";
import { openEnvironment } from "./frame-page.js";
import { holds, withStudio } from "./studio-page.js";
import { POEM } from "./workflows.js";

withStudio();

const EMPTY = "name: x\nnodes: []\n";
const WITH_BODY = `name: rhymes
nodes:
  - id: draft
    instructions: Write a poem.
  - id: title
    depends_on: [draft]
    instructions: Name {draft}.
  - id: group
    kind: subgraph
    depends_on: [draft]
    body:
      - id: rhyme
        instructions: Find a rhyme.
  - id: finish
    depends_on: [title, group]
    instructions: Join {title} and {group}.
outputs: [finish]
`;

async function dropKind(studio, kind, point) {
  await studio.kind(kind).hover();
  await studio.page.mouse.down();
  await studio.moveTo(point);
  await studio.page.mouse.up();
}

const focused = (studio) => studio.page.evaluate(() => document.activeElement.ariaLabel);

test("a branching workflow is built on an empty canvas", async ({ studio }) => {
  await studio.open("new.yaml", EMPTY);
  const steps = [
    ["base", "base_1", { x: 480, y: 160 }],
    ["router", "router_1", { x: 480, y: 300 }],
    ["base", "base_2", { x: 320, y: 460 }],
    ["base", "base_3", { x: 640, y: 460 }],
  ];

  for (const [kind, id, point] of steps) {
    await dropKind(studio, kind, point);
    await expect.poll(() => studio.step(id).getAttribute("aria-current")).toBe("true");
    if (kind === "base") await studio.page.getByRole("textbox", { name: "Instructions" }).fill(`Do part ${id}.`);
  }
  await studio.connect(studio.step("base_1"), studio.step("router_1"));
  await studio.connect(studio.step("router_1"), studio.step("base_2"));
  await studio.connect(studio.step("router_1"), studio.step("base_3"));

  for (const [, id, point] of steps) {
    const { x, y, width, height } = await studio.step(id).boundingBox();
    expect(Math.hypot(x + width / 2 - point.x, y + height / 2 - point.y)).toBeLessThan(2);
  }
  expect((await studio.saved()).nodes).toEqual([
    { id: "base_1", kind: "base", instructions: "Do part base_1." },
    { id: "router_1", kind: "router", routes: { base_2: "base_2", base_3: "base_3" }, depends_on: ["base_1"] },
    { id: "base_2", kind: "base", instructions: "Do part base_2.", depends_on: ["router_1"] },
    { id: "base_3", kind: "base", instructions: "Do part base_3.", depends_on: ["router_1"] },
  ]);
});

test("a kind that is let go off the canvas adds nothing", async ({ studio }) => {
  await studio.open("new.yaml", EMPTY);

  await dropKind(studio, "base", { x: 1150, y: 300 });

  expect((await studio.save()).text).toBe(EMPTY);
});

test("a step held over a body shows what would break, and is dropped in and dragged out", async ({ studio }) => {
  await studio.open("rhymes.yaml", WITH_BODY);

  await studio.carry(studio.step("title"), studio.step("group", "rhyme"));
  await expect.poll(() => studio.advice()).toMatch(/Put title in group\s+It loses 2 edges.*"finish"/s);
  const calls = await studio.engineCalls();
  await studio.moveTo(studio.step("group").getByText("subgraph"));
  await studio.moveTo(studio.step("group", "rhyme"));
  expect(await studio.engineCalls()).toBe(calls);
  expect(await studio.problems("Errors")).toEqual([]);
  await studio.page.mouse.up();

  const inside = studio.step("group", "title");
  await expect.poll(() => studio.badges("finish")).toContain("1 error");
  expect(await holds(studio.step("group"), inside)).toBe(true);
  const [group, finish] = [await studio.step("group").boundingBox(), await studio.step("finish").boundingBox()];
  expect(finish.y).toBeGreaterThan(group.y + group.height);

  await studio.drag(inside, { x: -300, y: 0 });
  await studio.step("title").waitFor();
  expect((await studio.saved()).nodes.map(({ id }) => id)).toEqual(["draft", "group", "finish", "title"]);
});

test("a drop that cannot be made says why, before and after", async ({ studio }) => {
  const text = WITH_BODY.replace("id: rhyme", "id: title");
  await studio.open("rhymes.yaml", text);

  await studio.carry(studio.step("title"), studio.step("group", "title"));
  await expect.poll(() => studio.advice()).toContain("already");
  await studio.page.mouse.up();

  expect(await studio.page.getByRole("alert").innerText()).toContain("already");
  expect((await studio.save()).text).toBe(text);
});

test("the escape key puts a dragged step back", async ({ studio }) => {
  await studio.open("rhymes.yaml", WITH_BODY);
  await studio.step("title").hover();
  const before = await studio.step("title").boundingBox();

  await studio.carry(studio.step("title"), studio.step("group", "rhyme"));
  await studio.page.keyboard.press("Escape");
  await studio.page.mouse.up();

  await expect.poll(() => studio.step("title").boundingBox()).toEqual(before);
  expect((await studio.save()).text).toBe(WITH_BODY);
});

test("steps are added, connected and put in a body by keyboard", async ({ studio }) => {
  await studio.open("poem.yaml", POEM);
  const { keyboard } = studio.page;

  await studio.kind("loop").press("Enter");
  await studio.step("polish").press("c");
  await keyboard.press("ArrowUp");
  await expect.poll(() => studio.advice()).toMatch(/title.*polish|polish.*title/);
  await keyboard.press("ArrowDown");
  await keyboard.press("ArrowDown");
  await expect.poll(() => studio.advice()).toBe("loop_1 will wait for polish.");
  await keyboard.press("Enter");
  expect(await studio.edge("polish", "loop_1").count()).toBe(1);

  await studio.kind("base").press("Enter");
  await studio.step("base_1").press("m");
  await keyboard.press("ArrowDown");
  await keyboard.press("Enter");
  await expect.poll(() => focused(studio)).toBe("Step loop_1 › base_1");
  expect((await studio.saved()).nodes[3]).toMatchObject({ depends_on: ["polish"], body: [{ id: "base_1" }] });
});

test("a router gets its branches from edges, and a tool its arguments from a form", async ({ studio }) => {
  const nodes = "[{id: pick, kind: router, instructions: Pick.}, {id: find, kind: tool, tools: [web_search]}]";
  await studio.open("route.yaml", `name: route\ninputs: {topic: string}\nnodes: ${nodes}\noutputs: [find]\n`);
  await (await openEnvironment(studio.page)).getByRole("button", { name: "Use neurosurfer's tools" }).click();
  await studio.page.getByRole("button", { name: "Done" }).click();

  await studio.connect(studio.step("pick"), studio.step("find"));
  await studio.step("pick").click();
  await studio.page.getByLabel("Label of the branch to find").fill("research");
  await studio.step("find").click();
  await studio.page.getByRole("textbox", { name: "query", exact: true }).pressSequentially("{to");
  await studio.page.getByRole("option", { name: /^topic/ }).click();

  const [router, tool] = (await studio.saved()).nodes;
  expect([router.routes, tool.tool_args]).toEqual([{ research: "find" }, { query: "{topic}" }]);
});

test("the first field of a new step offers the inputs", async ({ studio }) => {
  await studio.kind("base").click();
  await studio.page.getByRole("textbox", { name: "Instructions", exact: true }).pressSequentially("{");
  await studio.page.getByRole("option", { name: /^ticket/ }).waitFor();
  expect(await studio.page.getByRole("option", { name: /^languages/ }).count()).toBe(1);
});
