import { expect, test } from "vitest";
import { serveStudio } from "../../pkg-scripts/studio-browser.mjs";
import { seriousFaults } from "./accessibility.js";
import { openEnvironment, openExample, showsFile, startNew, toolbarButton } from "./frame-page.js";
import { withStudio } from "./studio-page.js";

withStudio();

const EXAMPLES = [
  ["Research brief", "research", "Ready to run"],
  ["Sales report", "query_sales", "Needs 2 values before a run"],
  ["Release notes", "changes", "Will not run: 2 errors and 1 gap"],
  ["Inbox digest", "fetch", "Ready to run"],
  ["Invoice check", "extract", "Will not run: 2 errors"],
  ["Support reply", "summarise", "Will not run: 1 error"],
];

const theme = (page) => page.evaluate(() => document.documentElement.dataset.theme);

test("every example opens, and is as sound as it claims", async ({ studio }) => {
  expect(await studio.page.locator('[aria-label="Examples"] li').count()).toBe(EXAMPLES.length);

  for (const [title, step, verdict] of EXAMPLES) {
    await openExample(studio.page, title);
    await studio.step(step).waitFor();
    await expect.poll(async () => (await studio.status()).split("\n")[0]).toBe(verdict);
  }
});

test("the theme is the system's until one is chosen, which is remembered", async ({ studio: { page } }) => {
  expect(await theme(page)).toBe("light");
  await page.emulateMedia({ colorScheme: "dark" });
  await expect.poll(() => theme(page)).toBe("dark");

  await toolbarButton(page, "Dark theme").click();
  await page.reload();

  await showsFile(page, "support-reply.yaml");
  expect(await theme(page)).toBe("light");
});

test("once loaded, it reloads and validates with its server gone", async ({ studio, onTestFinished }) => {
  // A server of its own to stop, since the browser's offline switch may not reach a service worker.
  const server = await serveStudio();
  const page = await studio.page.context().browser().newPage();
  onTestFinished(() => Promise.all([page.close(), server.close()]));
  await page.goto(server.url);
  await expect.poll(() => page.evaluate(() => navigator.serviceWorker.controller?.state)).toBe("activated");
  await server.close();

  await page.reload();
  await openExample(page, "Invoice check");

  await expect.poll(() => page.getByRole("status").innerText()).toContain("Will not run: 2 errors");
});

test("the keyboard alone opens an example and applies a fix", async ({ studio }) => {
  const { page } = studio;
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await press("Tab", "Tab", "Enter", "ArrowUp", "Enter");
  await showsFile(page, "invoice-check.json");
  await expect.poll(() => studio.problems("Errors")).toHaveLength(2);

  await toolbarButton(page, "Dark theme").focus();
  await press("Tab", "Enter", "Tab", "Tab", "Tab", "Tab", "Enter");

  await expect.poll(() => studio.problems("Errors")).toEqual(["out-of-scope"]);
});

test("at 1280×720 every pane is in view, and the canvas is the largest", async ({ studio: { page } }) => {
  await toolbarButton(page, "Source").click();

  const panes = await page
    .locator(".workspace > .pane, .split > .pane")
    .evaluateAll((all) => all.map((pane) => pane.getBoundingClientRect().toJSON()));

  const areas = panes.map(({ width, height }) => width * height);
  expect(areas).toHaveLength(4);
  expect(Math.max(...areas)).toBe(areas[0]);
  expect(panes.filter(({ right, bottom, height }) => right > 1280 || bottom > 720 || height < 250)).toEqual([]);
});

test.for(["light", "dark"])("axe finds nothing serious in the %s theme", async (colorScheme, { studio }) => {
  const { page } = studio;
  await page.emulateMedia({ colorScheme });
  await toolbarButton(page, "Source").click();
  expect(await seriousFaults(page)).toEqual([]);

  for (const title of ["Release notes", "Invoice check"]) {
    await openExample(page, title);
    const problem = page.getByRole("region", { name: "Errors" }).getByRole("listitem").first();
    await problem.getByRole("button").first().click();
    await problem.getByText("Details").click();
    expect(await seriousFaults(page)).toEqual([]);
  }

  await openExample(page, "Sales report");
  const dialog = await openEnvironment(page);
  await dialog.getByRole("button", { name: "Add its tools" }).click();
  expect(await seriousFaults(page)).toEqual([]);
  await page.keyboard.press("Escape");

  await startNew(page, "Graph workflow");
  await toolbarButton(page, /^Examples/).click();
  expect(await seriousFaults(page)).toEqual([]);
});
