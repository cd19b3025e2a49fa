import { expect, test } from "vitest";
import { inspectorOf, showProblem } from "./editors-page.js";
import { withStudio } from "./studio-page.js";

withStudio();

const FLOW = JSON.stringify({
  nodes: ["ask", "write", "judge"].map((id) => ({ id, type: "llm", position: { x: 0, y: 0 }, data: { label: id } })),
  edges: [
    { source: "ask", target: "write" },
    { source: "write", target: "judge" },
    { source: "judge", target: "write" },
  ],
});

test("a React Flow canvas is drawn and checked, and saved as it was", async ({ studio }) => {
  await studio.open("flow.json", FLOW);
  await expect.poll(() => studio.problems("Errors")).toEqual(["cycle"]);
  await studio.edge("ask", "write").waitFor({ state: "attached" });
  await showProblem(studio, "cycle");
  expect(await inspectorOf(studio).innerText()).toContain("edited in the source");
  expect((await studio.save()).text).toBe(FLOW);
});
