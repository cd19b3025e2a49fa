import { afterAll, beforeAll, onTestFinished } from "vitest";
import { launchChromium } from "../../pkg-scripts/chromium.mjs";

/** Starts Chromium for a file's tests, and gives the function that opens a page in it. */
export function sharedBrowser() {
  let browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());

  return async function open(url) {
    const page = await browser.newPage();
    onTestFinished(() => page.close());
    await page.goto(url);
    return page;
  };
}
