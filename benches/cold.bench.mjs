// From `import` to the first report, in a Chromium that has nothing cached. The package is served on loopback.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { preview } from "vite";
import { launchChromium } from "../pkg-scripts/chromium.mjs";
import { root } from "../pkg-scripts/shell.mjs";
import { describeMachine, printTable } from "./measure.mjs";

const RUNS = 5;
const text = readFileSync(join(root, "examples/dify/support.yml"), "utf8");
const server = await preview({ root, configFile: false, logLevel: "warn", preview: { host: "127.0.0.1", port: 0 } });

try {
  const runs = [];
  for (let run = 0; run < RUNS; run++) runs.push(await firstReport(`${server.resolvedUrls?.local[0]}index.js`));
  const median = runs.sort((a, b) => a.total - b.total)[RUNS >> 1] ?? {};
  console.log(`\nMilliseconds in the median of ${RUNS} new browsers. ${describeMachine()}\n`);
  printTable([Object.fromEntries(Object.entries(median).map(([part, ms]) => [part, Number(ms).toFixed(0)]))]);
} finally {
  await server.close();
}

/** @param {string} entry */
async function firstReport(entry) {
  const browser = await launchChromium();
  try {
    const page = await browser.newPage();
    // A page of the same origin, which runs nothing.
    await page.goto(new URL("common.js", entry).href);
    return await page.evaluate(
      async ({ entry, text }) => {
        const start = performance.now();
        const flowvet = await import(entry);
        const imported = performance.now();
        await flowvet.init();
        const ready = performance.now();
        if (flowvet.validate(text).format !== "dify") throw new Error("The file was not read.");
        const end = performance.now();
        return { import: imported - start, init: ready - imported, "first report": end - ready, total: end - start };
      },
      { entry, text },
    );
  } finally {
    await browser.close();
  }
}
