// What the tests of the inspector and of the source view share.
import axe from "axe-core";

export const inspectorOf = (studio) => studio.page.getByRole("region", { name: "Inspector" });

export const field = (studio, name) => inspectorOf(studio).getByRole("textbox", { name, exact: true });

export const underlined = (editor) => editor.locator(".cm-lintRange").allTextContents();

export const linesOf = (editor) => editor.locator(".cm-line").allTextContents();

export const selectedText = (studio) => studio.page.evaluate(() => String(document.getSelection()));

export const savedText = async (studio) => (await studio.save()).text;

export async function openSource({ page }) {
  await page.getByRole("button", { name: "Source", exact: true }).click();
  return page.getByRole("textbox", { name: "Workflow source" });
}

export function showProblem({ page }, rule) {
  return page.locator(`[data-rule="${rule}"]`).getByRole("button").first().click();
}

/** The serious findings of axe-core within `selector`, in either theme. */
export async function barriers({ page }, selector) {
  await page.evaluate(axe.source);
  return page.evaluate(async (selector) => {
    const found = [];
    for (const theme of ["light", "dark"]) {
      document.documentElement.dataset.theme = theme;
      const { violations } = await window.axe.run(selector);
      const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
      found.push(...serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${theme} ${id}: ${html}`)));
    }
    return found;
  }, selector);
}

/** Large enough that typing reaches the engine only at pauses. Its one problem is in the first step. */
export function longChain(length) {
  const step = (n) => `  - id: s${n + 1}\n    depends_on: [s${n}]\n    instructions: Go on, with care, from {s${n}}.\n`;
  const steps = Array.from({ length }, (_, n) => step(n)).join("");
  return `name: chain\nnodes:\n  - id: s0\n    instructions: Start {nowhere}\n${steps}outputs: [s${length}]\n`;
}
