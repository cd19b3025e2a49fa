import { expect, test } from "vitest";
import { serveStudio } from "../../pkg-scripts/studio-browser.mjs";
import { seriousFaults } from "./accessibility.js";
import { box, cards, goTo, openClaims, paste, stored, verdicts } from "./claims-page.js";
import { openEnvironment, showsFile, toolbarButton } from "./frame-page.js";
import { withStudio } from "./studio-page.js";

withStudio();

const FINDINGS = {
  temporal: {
    stats: { stress: { count: 30, first: 4.8, last: 7.4, min: 4.1, max: 7.9, mean: 6, trend: "increasing" } },
  },
  correlation: { pairs: [{ a: "stress", b: "sleep", r: -0.42, n: 30 }] },
};
const STEP_INPUT = JSON.stringify({
  ...FINDINGS,
  explanation: { narrative: "Stress rose.", keyPoints: ["Stress fell."] },
});
const CLAIMS_FILES = /Bench|check-worker|flowvet-runtime/;

const button = (page, name) => page.getByRole("button", { name });
const shows = (page, expected) => expect.poll(() => verdicts(page)).toEqual(expected);

async function check(page, narrative) {
  await openClaims(page);
  await paste(page, "Findings", JSON.stringify(FINDINGS));
  await paste(page, "Narrative", narrative);
}

/** A page whose complaints fail no test, on a server that can be stopped. */
async function ownPage({ studio, onTestFinished }, options) {
  const requested = [];
  const server = await serveStudio((path) => requested.push(path));
  const page = await studio.page.context().browser().newPage(options);
  onTestFinished(() => Promise.all([page.close(), server.close()]));
  return { page, server, requested };
}

test("the example has every status, with figures and plots", async ({ studio }) => {
  const { page } = studio;
  await openClaims(page);

  expect(await verdicts(page)).toEqual([
    "Supported: Orders rose 38%, from 200 to 276.",
    "Contradicted: Delivery time fell sharply.",
    "Supported: Ad spend is strongly correlated with orders.",
    "Contradicted: Refunds are closely tied to delivery time.",
    "Unchecked: The new menu was a hit with regulars.",
    "Supported: Refunds declined to 9.",
    "Unchecked: Consider adding a second courier.",
  ]);
  expect(await studio.status()).toBe("2 of 7 sentences contradicted");
  expect(await cards(page).nth(0).locator(".figure").first().innerText()).toContain("276");
  expect(
    await cards(page)
      .nth(1)
      .getByRole("img", { name: /^Line of delivery_time/ })
      .count(),
  ).toBe(1);
  expect(
    await cards(page)
      .nth(3)
      .getByRole("img", { name: /^Scatter of .*r = −0\.23, n = 24/ })
      .count(),
  ).toBe(1);

  await button(page, "Unchecked 2").click();
  expect(await verdicts(page)).toEqual([
    "Unchecked: The new menu was a hit with regulars.",
    "Unchecked: Consider adding a second courier.",
  ]);
});

test("the words at fault are underlined as they are typed, and markup stays text", async ({ studio: { page } }) => {
  const markup = "Héllo 😀 <img src=x onerror=alert(1)> there.";
  await check(page, `${markup}\n\n`);
  await page.keyboard.type("Stress fell.");

  await shows(page, [`Unchecked: ${markup}`, "Contradicted: Stress fell."]);
  const words = await cards(page).locator("mark").innerText();
  expect(words).toMatch(/^(Stress )?fell$/);
  await expect.poll(() => box(page, "Narrative").locator(".cm-lintRange").allInnerTexts()).toEqual([words]);
  expect(await cards(page).last().locator(".figure").innerText()).toContain("7.4");
  expect(await page.getByRole("main").locator("img[src]").count()).toBe(0);
});

test("without raw values, the plots say that they have none", async ({ studio: { page } }) => {
  await check(page, "Stress rose. Stress is strongly correlated with sleep.");
  await shows(page, ["Supported: Stress rose.", "Contradicted: Stress is strongly correlated with sleep."]);

  const [series, pair] = await cards(page).all();
  expect(await series.getByRole("figure").innerText()).toContain("no raw points");
  expect(await series.getByRole("img").getAttribute("aria-label")).toContain("first 4.8, last 7.4, min 4.1, max 7.9");
  expect(await pair.getByRole("img", { name: /^Scale of r/ }).getAttribute("aria-label")).toContain("r = −0.42");
});

test("a step input brings its narrative, but asks before it replaces the user's", async ({ studio: { page } }) => {
  const ofInput = ["Supported: Stress rose.", "Contradicted: Stress fell."];
  await openClaims(page);
  await paste(page, "Findings", STEP_INPUT);
  await shows(page, ofInput);
  expect(await cards(page).last().innerText()).toContain("Key point 1");

  await paste(page, "Narrative", "Mine.");
  // Its key point differs too, which shows when the new findings have been checked.
  await paste(page, "Findings", STEP_INPUT.replace("rose", "grew").replace("fell", "dropped"));
  await shows(page, ["Unchecked: Mine.", "Contradicted: Stress dropped."]);
  await button(page, "Use that narrative").click();
  await shows(page, ["Supported: Stress grew.", "Contradicted: Stress dropped."]);

  await paste(page, "Narrative", STEP_INPUT);
  await button(page, "Use it for both boxes").click();
  await shows(page, ofInput);
});

test("findings that do not parse are placed, and lose nothing", async ({ studio }) => {
  const { page } = studio;
  await check(page, "Stress fell.");
  await shows(page, ["Contradicted: Stress fell."]);

  await paste(page, "Findings", "series:\n  - { name: stress, values: [9, 5, 1] ");
  expect(await page.getByRole("alert").innerText()).toMatch(/^The findings cannot be read: .*\(line 2, column \d+\)/);
  expect(await studio.status()).toBe("Not checked");
  expect(await verdicts(page)).toEqual(["Contradicted: Stress fell."]);

  await page.keyboard.type("}");
  await shows(page, ["Supported: Stress fell."]);
  expect(await page.getByRole("alert").count()).toBe(0);
});

test("findings under a misspelled key are not taken for none", async ({ studio }) => {
  await check(studio.page, "Stress fell.");
  await paste(studio.page, "Findings", "serie: [{ name: stress, values: [1, 5, 9] }]");

  await expect.poll(() => studio.page.getByRole("alert").innerText()).toContain('did you mean "series"?');
  expect(await studio.status()).toBe("Not checked");
});

test("a megabyte is listed a page at a time, and its one fault can be reached", async ({ studio: { page } }) => {
  await check(page, `${"Stress rose over the period. ".repeat(36_000)}Stress fell.`);
  await button(page, "Supported 36,000").waitFor();
  expect(await cards(page).count()).toBe(50);
  await button(page, "Show 50 more").click();
  expect(await cards(page).count()).toBe(100);

  await button(page, "Contradicted 1").click();
  expect(await verdicts(page)).toEqual(["Contradicted: Stress fell."]);

  await button(page, /^All/).click();
  await paste(page, "Narrative", "and so on ".repeat(100_000));
  await expect.poll(() => cards(page).count()).toBe(1);
  expect((await verdicts(page))[0].length).toBeLessThan(1000);
});

test("the texts survive a reload, and a reset can be undone", async ({ studio: { page } }) => {
  await check(page, "Stress fell.");
  await page.reload();
  await shows(page, ["Contradicted: Stress fell."]);
  expect(JSON.parse(await stored(page, "flowvet.claims"))).toEqual({
    version: 1,
    narrative: "Stress fell.",
    findings: JSON.stringify(FINDINGS),
  });

  await button(page, "Reset to the example").click();
  await expect.poll(() => cards(page).count()).toBe(7);
  await button(page, "Undo the reset").click();
  await shows(page, ["Contradicted: Stress fell."]);
});

test("stored texts that cannot be read are set aside, with a notice", async ({ studio: { page } }) => {
  const later = JSON.stringify({ version: 2, narrative: "Later.", findings: "" });
  await page.evaluate((later) => {
    localStorage.setItem("flowvet.claims.unreadable", "{ earlier");
    localStorage.setItem("flowvet.claims", later);
  }, later);
  await check(page, "Stress fell.");
  await expect.poll(() => stored(page, "flowvet.claims")).toContain("Stress fell.");

  expect(await page.getByRole("alert").innerText()).toContain("flowvet.claims.unreadable.2");
  expect(await stored(page, "flowvet.claims.unreadable")).toBe("{ earlier");
  expect(await stored(page, "flowvet.claims.unreadable.2")).toBe(later);
});

test("when storage is full, it says so and keeps the texts while the tab is open", async ({ studio: { page } }) => {
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("Full", "QuotaExceededError");
    };
  });
  await check(page, "Stress fell.");
  expect(await page.getByRole("alert").innerText()).toContain("cannot keep these texts");

  await goTo(page, "Workflow");
  await goTo(page, "Claims");
  await shows(page, ["Contradicted: Stress fell."]);
});

test("back and forward change pages, and the workflow hears no key, paste or drop meanwhile", async ({ studio }) => {
  const { page } = studio;
  await studio.kind("base").click();
  const edited = await studio.save();
  const downloads = [];
  page.on("download", (download) => downloads.push(download));
  await openClaims(page);
  expect(page.url()).toMatch(/#claims$/);
  expect(await page.evaluate(() => document.activeElement.textContent)).toBe("Claims");

  await page.keyboard.press("ControlOrMeta+z");
  await page.keyboard.press("ControlOrMeta+s");
  await page.evaluate((text) => {
    const data = new DataTransfer();
    data.items.add(new File([text], "other.yaml"));
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData: data, bubbles: true }));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer: data, bubbles: true }));
  }, edited.text);
  await paste(page, "Narrative", "Mine.");
  await page.keyboard.press("ControlOrMeta+z");
  expect(await box(page, "Narrative").innerText()).toContain("Orders rose");

  await page.goBack();
  await showsFile(page, "support-reply.yaml");
  expect(downloads).toEqual([]);
  expect(await studio.save()).toEqual(edited);
  expect(await toolbarButton(page, "Undo").isEnabled()).toBe(true);

  // A dialog that stayed open would lock the other page.
  await openEnvironment(page);
  await page.goForward();
  await button(page, "Contradicted 2").click();
  expect(await cards(page).count()).toBe(2);
});

test("nothing of the page is fetched until it is opened, and then it works offline", async (context) => {
  const { page, server, requested } = await ownPage(context);
  await page.goto(server.url);
  await expect.poll(() => page.evaluate(() => navigator.serviceWorker.controller?.state)).toBe("activated");
  expect(requested.filter((path) => CLAIMS_FILES.test(path))).toEqual([]);

  await openClaims(page);
  expect(requested).toContainEqual(expect.stringMatching(/flowvet-runtime.*\.wasm$/));
  await expect.poll(() => page.evaluate(async () => Boolean(await caches.match("claims-opened")))).toBe(true);
  await server.close();
  await page.reload();

  await expect.poll(() => cards(page).count()).toBe(7);
});

test("a first visit to its own address also leaves it working offline", async (context) => {
  const { page, server } = await ownPage(context);
  await page.goto(`${server.url}#claims`);
  await expect.poll(() => page.evaluate(async () => Boolean(await caches.match("claims-opened")))).toBe(true);
  await server.close();
  await page.reload();

  await expect.poll(() => cards(page).count()).toBe(7);
  await goTo(page, "Workflow");
  await showsFile(page, "support-reply.yaml");
});

test.for(["flowvet-runtime", "check-worker", "Bench"])(
  "a failed load of %s can be tried again",
  async (file, context) => {
    const { page, server } = await ownPage(
      { studio: context.studio, onTestFinished: context.onTestFinished },
      { serviceWorkers: "block" },
    );
    await page.route(`**/${file}*`, (route) => route.abort());
    await page.goto(`${server.url}#claims`);
    expect(await page.getByRole("alert").innerText()).toContain("could not be loaded");

    await page.unrouteAll();
    await button(page, "Try again").click();
    await expect.poll(() => cards(page).count()).toBe(7);
  },
);

test.for([
  ["light", 1280],
  ["dark", 1280],
  ["light", 360],
])(
  "axe finds nothing serious, and nothing overflows: %s at %i px",
  async ([colorScheme, width], { studio: { page } }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 720 });
    await openClaims(page);
    expect(await seriousFaults(page)).toEqual([]);
    expect(await page.getByRole("main").evaluate((main) => main.scrollWidth)).toBeLessThanOrEqual(width);

    await paste(page, "Findings", "{ broken");
    await page.getByRole("alert").waitFor();
    expect(await seriousFaults(page)).toEqual([]);
  },
);

test("a dropped table is checked, and a verdict shows its cells", async ({ studio: { page } }) => {
  await openClaims(page);
  await paste(page, "Narrative", "Hooli brought in $78K. Acme is the largest customer.");
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["customer;revenue\r\nAcme;182000\r\nHooli;87000\r\n"], "result.csv"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  });

  await expect
    .poll(() => verdicts(page))
    .toEqual(["Contradicted: Hooli brought in $78K.", "Supported: Acme is the largest customer."]);
  expect(await cards(page).first().getByRole("cell").allTextContents()).toEqual(["2", "Hooli", "revenue", "87,000"]);
  expect(await cards(page).first().textContent()).toContain("The right figure is $87K.");
});
