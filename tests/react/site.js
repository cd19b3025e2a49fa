// Builds a page with Vite, serves it, and gives each test a fresh visit.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build, preview } from "vite";
import { afterAll, afterEach, beforeAll, beforeEach, expect } from "vitest";
import { launchChromium } from "../../pkg-scripts/chromium.mjs";
import { root } from "../../pkg-scripts/shell.mjs";
import { serveUncompressed } from "../../pkg-scripts/studio-browser.mjs";
import { Tab } from "../studio/tab.js";

/** A test gets `page`, and fails if it leaves anything in `complaints`, the page's errors. */
export function withSite(folder) {
  let outDir;
  let server;
  let browser;
  let tab;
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
    tab = new Tab(browser, server.resolvedUrls.local[0]);
  });
  afterAll(async () => {
    await browser?.close();
    await server?.close();
    rmSync(outDir, { recursive: true, force: true });
  });
  beforeEach(async (context) => {
    Object.assign(context, { page: await tab.visit(), complaints: tab.complaints });
  });
  afterEach(async ({ task }) => expect(await tab.leave(task)).toEqual([]));
}
