// Builds a page with Vite, serves it, and gives each test a fresh visit.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build, preview } from "vite";
import { afterAll, afterEach, beforeAll, beforeEach, expect } from "vitest";
import { launchChromium } from "../../pkg-scripts/chromium.mjs";
import { root } from "../../pkg-scripts/shell.mjs";
import { serveUncompressed } from "../../pkg-scripts/studio-browser.mjs";
import { countEngineCalls } from "../studio/studio-page.js";

/** A test gets `page`, and fails if it leaves anything in `complaints`, the page's errors. */
export function withSite(folder) {
  let outDir;
  let server;
  let browser;
  beforeAll(async () => {
    outDir = mkdtempSync(join(tmpdir(), "flowvet-react-"));
    const config = {
      root: join(root, folder),
      logLevel: "error",
      // Only in React's development build does StrictMode run effects twice, and a faulty hydration complain.
      define: { "process.env.NODE_ENV": '"development"' },
      build: { outDir, minify: false },
      preview: { host: "127.0.0.1", port: 0 },
    };
    await build(config);
    server = await preview(config);
    serveUncompressed(server);
    browser = await launchChromium();
  });
  afterAll(async () => {
    await browser?.close();
    await server?.close();
    rmSync(outDir, { recursive: true, force: true });
  });
  beforeEach(async (context) => {
    const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
    const complaints = [];
    page.on("pageerror", (error) => complaints.push(error.message));
    page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
    await page.addInitScript(countEngineCalls);
    await page.goto(server.resolvedUrls.local[0]);
    Object.assign(context, { page, complaints });
  });
  afterEach(async ({ page, complaints }) => {
    await page.close();
    expect(complaints).toEqual([]);
  });
}
