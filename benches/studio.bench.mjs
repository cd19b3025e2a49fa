// Frame times of the built studio with 1,000 steps, beside those of the same page with validation off.
import { startStudioBrowser } from "../pkg-scripts/studio-browser.mjs";
import { describeMachine, printTable } from "./measure.mjs";
import { installProbes } from "./studio-probes.mjs";
import { workload } from "./workloads.mjs";

/** @typedef {import("playwright-core").Page} Page */

const STEPS = 1000;
/** The two pages take turns, so that a busy machine slows both alike. */
const ROUNDS = 4;
/** In a large workflow, typing is validated at a pause, so there is one after each word. */
const PAUSE_MS = 300;
const INPUTS_IN_ROUND = 45;
/** The first step of each shape that is measured. */
const SHAPES = { mixed: "plan0" };

const host = await startStudioBrowser();
try {
  const rows = [];
  for (const [shape, step] of Object.entries(SHAPES)) rows.push(...(await measure(shape, step)));
  console.log(
    `\nFrames with an input, an edit or a new outline in them, at ${STEPS.toLocaleString("en")} steps, in ms. ${describeMachine()}\n`,
  );
  printTable(rows);
} finally {
  await host.close();
}

/**
 * @param {string} shape
 * @param {string} step
 */
async function measure(shape, step) {
  const [on, off] = [await open(shape, step), await open(shape, step)];
  await off.page.evaluate("window.stopValidating()");
  const rows = [];
  for (const [action, act] of Object.entries({ dragging: drag, typing: type })) {
    /** @type {[number[], number[]]} */
    const [withIt, without] = [[], []];
    for (let round = 0; round <= ROUNDS; round += 1) {
      const frames = [await act(on.page, step), await act(off.page, step)];
      // The first round warms up.
      if (round === 0) continue;
      withIt.push(...(frames[0] ?? []));
      without.push(...(frames[1] ?? []));
    }
    rows.push({
      shape,
      "opens in": on.openingMs.toFixed(0),
      action,
      median: percentile(withIt, 50).toFixed(1),
      "95th": percentile(withIt, 95).toFixed(1),
      "median, off": percentile(without, 50).toFixed(1),
      "95th, off": percentile(without, 95).toFixed(1),
      "95th, times": (percentile(withIt, 95) / percentile(without, 95)).toFixed(2),
    });
  }
  await Promise.all([on.page.close(), off.page.close()]);
  return rows;
}

/**
 * @param {string} shape
 * @param {string} step
 */
async function open(shape, step) {
  const page = await host.browser.newPage({ viewport: { width: 1280, height: 720 } });
  await page.addInitScript(installProbes);
  await page.goto(host.url);
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Open…" }).click();
  const buffer = Buffer.from(JSON.stringify(workload(shape, STEPS), null, 2));
  const picker = await chooser;
  const start = performance.now();
  await picker.setFiles({ name: `${shape}.json`, mimeType: "application/json", buffer });
  await card(page, step).waitFor();
  const openingMs = performance.now() - start;
  await card(page, step).click();
  return { page, openingMs };
}

/**
 * @param {Page} page
 * @param {string} step
 */
function card(page, step) {
  return page.getByLabel(`Step ${step}`, { exact: true });
}

/**
 * @param {Page} page
 * @param {string} step
 */
async function drag(page, step) {
  const box = await card(page, step).boundingBox();
  if (!box) throw new Error(`The step ${step} is not in view.`);
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  await page.mouse.move(x, y);
  await page.mouse.down();
  const frames = await framesOf(page, (i) =>
    page.mouse.move(x + 150 * Math.sin((2 * Math.PI * i) / INPUTS_IN_ROUND), y),
  );
  await page.mouse.up();
  return frames;
}

/** @param {Page} page */
async function type(page) {
  await page.getByRole("textbox", { name: "Instructions" }).press("Control+End");
  // Half a placeholder is a fault, so problems come and go as well.
  const words = " Keep to {topic} and be brief.";
  return framesOf(page, async (i) => {
    const letter = words.charAt((i - 1) % words.length);
    await page.keyboard.type(letter);
    if (letter === " " || letter === "{" || i === INPUTS_IN_ROUND) await page.waitForTimeout(PAUSE_MS);
  });
}

/**
 * @param {Page} page
 * @param {(count: number) => Promise<void>} input
 * @returns {Promise<number[]>}
 */
async function framesOf(page, input) {
  await page.evaluate("window.startFrames()");
  for (let i = 1; i <= INPUTS_IN_ROUND; i += 1) {
    await input(i);
    await page.evaluate("new Promise(requestAnimationFrame)");
  }
  return page.evaluate("window.stopFrames()");
}

/**
 * @param {number[]} values
 * @param {number} rank
 */
function percentile(values, rank) {
  return [...values].sort((a, b) => a - b)[Math.ceil((values.length * rank) / 100) - 1] ?? Number.NaN;
}
