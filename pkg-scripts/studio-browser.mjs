// The built studio, served on a free local port, and a browser to visit it with.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { preview } from "vite";
import { launchChromium } from "./chromium.mjs";
import { root } from "./shell.mjs";

/** @param {(path: string) => void} [onRequest] Hears of every request, a service worker's too. */
export async function serveStudio(onRequest) {
  const server = await preview({ root: join(root, "www"), logLevel: "warn", preview: { host: "127.0.0.1", port: 0 } });
  server.httpServer.prependListener("request", ({ url }) => onRequest?.(url));
  serveUncompressed(server);
  const url = server.resolvedUrls?.local[0];
  if (!url) throw new Error("The studio's server has no address.");
  return { url, close: () => server.close() };
}

/**
 * Vite would gzip the wasm anew for every request.
 * @param {import("vite").PreviewServer} server
 */
export function serveUncompressed(server) {
  server.httpServer.prependListener("request", ({ headers }) => delete headers["accept-encoding"]);
}

export async function startStudioBrowser() {
  const browser = await launchChromium();
  const server = await serveStudio();

  async function close() {
    await browser.close();
    await server.close();
  }
  return { browser, url: server.url, close };
}

/**
 * The Flowise example with a value that a branch skips, and that problem selected.
 * @param {string} path
 */
export async function photographStudio(path) {
  const { browser, url, close } = await startStudioBrowser();
  try {
    const page = await browser.newPage({ viewport: { width: 1360, height: 850 }, deviceScaleFactor: 1.5 });
    await page.goto(url);
    const flow = readFileSync(join(root, "examples/flowise/orders.json"), "utf8");
    const buffer = Buffer.from(flow.replace("kindly.", "about this order: {{ httpAgentflow_0 }}"));
    await page
      .locator("input[type=file]")
      .first()
      .setInputFiles({ name: "orders.json", mimeType: "text/plain", buffer });
    await page.locator('[data-rule="maybe-unset"]').getByRole("button").first().click();
    // Hovering waits until the canvas has stopped moving.
    await page.getByLabel("Step Write", { exact: true }).hover();
    await page.mouse.move(0, 0);
    await page.screenshot({ path });
  } finally {
    await close();
  }
}
