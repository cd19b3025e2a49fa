// npm run screenshot: makes the README's picture of the studio.
import { join } from "node:path";
import { installChromium } from "./chromium.mjs";
import { buildPackage, buildStudio } from "./products.mjs";
import { main, root, say } from "./shell.mjs";

const PICTURE = "docs/studio.png";

await main(async () => {
  buildPackage();
  buildStudio();
  installChromium();
  // Imported only now that its dependencies are installed.
  const { startStudioBrowser } = await import("./studio-browser.mjs");
  const { browser, url, close } = await startStudioBrowser();
  try {
    const page = await browser.newPage({ viewport: { width: 1360, height: 850 }, deviceScaleFactor: 1.5 });
    await page.goto(url);
    await page.getByLabel("Environment").selectOption("neurosurfer");
    await page.getByRole("region", { name: "Gaps" }).waitFor();
    await page.screenshot({ path: join(root, PICTURE) });
    say(`Wrote ${PICTURE}`);
  } finally {
    await close();
  }
});
