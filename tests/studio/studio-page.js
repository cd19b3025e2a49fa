// Drives the production build of the studio as a person would.
import { readFile } from "node:fs/promises";
import { LiveWorkflow } from "flowvet";
import { afterAll, afterEach, beforeAll, beforeEach, expect } from "vitest";
import { startStudioBrowser } from "../../pkg-scripts/studio-browser.mjs";
import { Tab } from "./tab.js";

/** Gives each test a fresh visit as `studio`, and fails it on any console error or outside request. */
export function withStudio() {
  let host;
  let tab;
  beforeAll(async () => {
    host = await startStudioBrowser();
    tab = new Tab(host.browser, host.url);
  });
  afterAll(() => host?.close());
  beforeEach(async (context) => {
    context.studio = new StudioPage(await tab.visit(), tab);
    await context.studio.page.getByRole("status").waitFor();
  });
  afterEach(async ({ task }) => expect(await tab.leave(task)).toEqual([]));
}

class StudioPage {
  constructor(page, tab) {
    this.page = page;
    this.tab = tab;
  }

  async pick(name, content) {
    const chooser = this.page.waitForEvent("filechooser");
    await this.page.getByRole("button", { name: "Open…" }).click();
    await (await chooser).setFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
  }

  async open(name, text) {
    await this.pick(name, text);
    await this.page.getByRole("banner").getByText(name, { exact: true }).waitFor();
  }

  async saveBytes() {
    const started = this.page.waitForEvent("download");
    await this.page.getByRole("button", { name: "Save" }).click();
    const download = await started;
    return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
  }

  async save() {
    const { name, bytes } = await this.saveBytes();
    return { name, text: bytes.toString() };
  }

  /** The workflow as it would be saved. */
  async saved() {
    const live = new LiveWorkflow((await this.save()).text);
    const workflow = live.workflow();
    live.free();
    return workflow;
  }

  step(...path) {
    return this.page.getByLabel(`Step ${path.join(" › ")}`, { exact: true });
  }

  edge(from, to) {
    return this.page.getByLabel(`Edge from ${from} to ${to}`, { exact: true });
  }

  lane(branch, ...path) {
    return this.step(...path).locator(`[data-branch="${branch}"]`);
  }

  badges(...path) {
    const badges = this.step(...path).getByRole("img");
    return badges.evaluateAll((elements) => elements.map((badge) => badge.ariaLabel));
  }

  /** The rule ids under one heading of the problem list. */
  problems(heading) {
    const items = this.page.getByRole("region", { name: heading }).getByRole("listitem");
    return items.evaluateAll((elements) => elements.map((item) => item.dataset.rule));
  }

  status() {
    return this.page.getByRole("status").innerText();
  }

  engineCalls() {
    return this.page.evaluate(() => window.engineCalls);
  }

  /** The palette's button for a kind of step. */
  kind(name) {
    return this.page.getByRole("button", { name: `Add ${name}`, exact: true });
  }

  /** What the canvas says while something is dragged. */
  advice() {
    return this.page.getByRole("region", { name: "Canvas" }).getByRole("tooltip").innerText();
  }

  /** Presses on the middle of `element`, and moves to `target` without letting go. */
  async carry(element, target) {
    // Hovering waits until the canvas has stopped moving.
    await element.hover();
    const start = await middleOf(element);
    await this.page.mouse.down();
    await this.moveTo("x" in target ? { x: start.x + target.x, y: start.y + target.y } : await middleOf(target));
  }

  async moveTo(target) {
    const { x, y } = "x" in target ? target : await middleOf(target);
    await this.page.mouse.move(x, y, { steps: 12 });
  }

  /** Presses on the middle of `element`, and releases on the middle of `target` or at an offset. */
  async drag(element, target) {
    await this.carry(element, target);
    await this.page.mouse.up();
  }

  connect(fromStep, toStep) {
    return this.drag(fromStep.locator(".source"), toStep.locator(".target"));
  }

  async clickEdge(from, to) {
    await this.step(from).hover();
    const { x, y } = await this.edge(from, to).evaluate((edge) => {
      const path = edge.querySelector("path");
      const middle = path.getPointAtLength(path.getTotalLength() / 2);
      return new DOMPoint(middle.x, middle.y).matrixTransform(path.getScreenCTM()).toJSON();
    });
    await this.page.mouse.click(x, y);
  }
}

async function middleOf(element) {
  const { x, y, width, height } = await element.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Whether one element is drawn wholly inside another. */
export async function holds(outer, inner) {
  const [around, inside] = [await outer.boundingBox(), await inner.boundingBox()];
  return (
    inside.x >= around.x &&
    inside.y >= around.y &&
    inside.x + inside.width <= around.x + around.width &&
    inside.y + inside.height <= around.y + around.height
  );
}
