// npm run screenshot: makes the README's picture of the studio.
import { join } from "node:path";
import { installChromium } from "./chromium.mjs";
import { buildPackage, buildStudio } from "./products.mjs";
import { main, root, say } from "./shell.mjs";

const PICTURE = "docs/guides/studio.png";

await main(async () => {
  buildPackage();
  buildStudio();
  installChromium();
  // Imported only now that its dependencies are installed.
  const { photographStudio } = await import("./studio-browser.mjs");
  await photographStudio(join(root, PICTURE));
  say(`Wrote ${PICTURE}`);
});
