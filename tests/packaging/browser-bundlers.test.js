import { readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build, createServer } from "vite";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { sharedBrowser } from "./browser.js";
import { withWebpack } from "./bundlers.js";
import { app, emptyFolder, WORKS, wasmBytes } from "./installed.js";
import { serve } from "./static-server.js";

const PLACES = ["inPage", "inWorker"];
const open = sharedBrowser();

/** Runs app/page.js in one of its places, and says what that downloaded. */
async function visit(url, place, prepare) {
  const page = await open("about:blank");
  const requested = [];
  page.context().on("request", (request) => requested.push(request.url()));
  await prepare?.(page.context());
  await page.goto(url);
  const result = await page.evaluate((place) => globalThis[place](), place);
  const count = (pattern) => requested.filter((url) => pattern.test(url)).length;
  return {
    result,
    wasmFiles: count(/\.wasm\b/),
    fallbacks: count(/base64_js|flowvet(-canvas|-runtime)?-base64/),
    requested,
  };
}

const EACH_FILE_ONCE = { result: WORKS, wasmFiles: 3, fallbacks: 0 };
const HOOK_LOADED = { result: "syntax", wasmFiles: 1, fallbacks: 0 };

function expectNoCopyInScripts(folder) {
  const scripts = readdirSync(folder, { recursive: true }).filter((file) => file.endsWith(".js"));
  const size = scripts.reduce((sum, file) => sum + statSync(join(folder, file)).size, 0);
  expect(size).toBeLessThan(wasmBytes("flowvet.wasm").length / 2);
}

describe("Vite's dev server", () => {
  let server;
  let url;
  beforeAll(async () => {
    vi.stubEnv("NODE_ENV", "development");
    server = await createServer({ root: app, logLevel: "error", server: { host: "127.0.0.1", port: 0 } });
    await server.listen();
    [url] = server.resolvedUrls.local;
  });
  afterAll(() => server?.close());

  test.for(PLACES)("loads the pre-bundled package %s", async (place) => {
    const visited = await visit(url, place);

    expect(visited).toMatchObject(EACH_FILE_ONCE);
    expect(visited.requested).toContainEqual(expect.stringContaining("/.vite/deps/flowvet.js"));
  });

  // Before version 8, Vite looks for the wasm beside the pre-bundled code.
  const leaveBehind = (context) =>
    context.route(/\.wasm\b/, (route) => route.fulfill({ path: join(app, "index.html") }));

  test.for(PLACES)("falls back to the copy %s when the wasm is left behind", async (place) => {
    expect(await visit(url, place, leaveBehind)).toMatchObject({ result: WORKS, fallbacks: 3 });
  });

  test.for(["hook.html", "canvas-hook.html"])("%s loads the wasm itself, and falls back too", async (page) => {
    expect(await visit(url + page, "afterHook")).toMatchObject(HOOK_LOADED);
    expect(await visit(url + page, "afterHook", leaveBehind)).toMatchObject({ ...HOOK_LOADED, fallbacks: 1 });
  });
});

test("a build by Vite has the wasm as files, for the page and for a worker", async () => {
  vi.stubEnv("NODE_ENV", "production");
  const outDir = emptyFolder();
  await build({ root: app, logLevel: "error", build: { outDir } });
  const { url } = await serve(outDir);

  for (const place of PLACES) expect(await visit(url, place)).toMatchObject(EACH_FILE_ONCE);
  expectNoCopyInScripts(outDir);
});

test.for(["production", "development"])("so has a build by webpack for %s", async (mode) => {
  const folder = await withWebpack("./page.js", { mode });
  writeFileSync(join(folder, "index.html"), '<script src="main.js"></script>');
  const { url } = await serve(folder);

  for (const place of PLACES) expect(await visit(url, place)).toMatchObject(EACH_FILE_ONCE);
  if (mode === "production") expectNoCopyInScripts(folder);
});

test.for([
  ["hook", "flowvet.wasm"],
  ["canvas-hook", "flowvet-canvas.wasm"],
])("a build of %s holds and loads %s, and no other module", async ([name, wasm]) => {
  vi.stubEnv("NODE_ENV", "production");
  const [byWebpack, byVite] = [await withWebpack(`./${name}.js`), emptyFolder()];
  writeFileSync(join(byWebpack, `${name}.html`), '<script src="main.js"></script>');
  const rolldownOptions = { input: join(app, `${name}.html`) };
  await build({ root: app, logLevel: "error", build: { outDir: byVite, rolldownOptions } });

  for (const folder of [byWebpack, byVite]) {
    const { url } = await serve(folder);
    const modules = readdirSync(folder, { recursive: true }).filter((file) => file.endsWith(".wasm"));

    expect(await visit(`${url}${name}.html`, "afterHook")).toMatchObject(HOOK_LOADED);
    expect(modules.map((file) => statSync(join(folder, file)).size)).toEqual([wasmBytes(wasm).length]);
  }
});
