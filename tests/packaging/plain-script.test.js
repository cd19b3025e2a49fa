// A page with no bundler, which is also where each source and each failure of `init` is tried.
import { describe, expect, test } from "vitest";
import { sharedBrowser } from "./browser.js";
import { app, WORKS, wasmBytes } from "./installed.js";
import { serve } from "./static-server.js";

const WASM_FOLDER = "/node_modules/flowvet/dist/wasm/";
const HTML = "\n<!doctype html><title>My app</title>";
const open = sharedBrowser();

async function openPlainPage(change) {
  const { url, requested } = await serve(app, change);
  const page = await open(`${url}plain.html`);
  return { page, downloads: () => requested.filter((path) => /\.wasm$|-base64/.test(path)).sort() };
}

const ALL_FILES = ["flowvet-canvas", "flowvet-runtime", "flowvet"].map((name) => `${WASM_FOLDER}${name}.wasm`);

test.for(["application/wasm", "application/octet-stream", "text/html"])(
  "a module script downloads each file once when it is served as %s",
  async (type) => {
    const retype = (path) => (path.endsWith(".wasm") ? { headers: { "Content-Type": type } } : undefined);
    const { page, downloads } = await openPlainPage(retype);

    expect(await page.evaluate("inPage()")).toEqual(WORKS);
    expect(downloads()).toEqual(ALL_FILES);
  },
);

test("so does a module worker", async () => {
  const { page, downloads } = await openPlainPage();
  const reply = `new Promise((resolve) => {
    new Worker("plain-worker.js", { type: "module" }).onmessage = ({ data }) => resolve(data);
  })`;

  expect(await page.evaluate(reply)).toEqual(WORKS);
  expect(downloads()).toEqual(ALL_FILES);
});

describe.for([
  { entry: "flowvet", file: "flowvet.wasm", other: "flowvet-runtime.wasm", call: "!api.validate('[').ok" },
  { entry: "flowvet/canvas", file: "flowvet-canvas.wasm", other: "flowvet.wasm", call: "!api.validate('[').ok" },
  { entry: "flowvet/runtime", file: "flowvet-runtime.wasm", other: "flowvet.wasm", call: "api.evaluate('a') === 'a'" },
])("$entry", ({ entry, file, other, call }) => {
  const path = WASM_FOLDER + file;

  /** Runs statements in the page and then a call. Gives true, or the message of what was thrown. */
  const attempt = (page, statements) =>
    page.evaluate(`import("${entry}")
      .then(async (api) => { const path = "${path}"; ${statements}; return ${call}; })
      .catch((error) => error.message)`);

  test.for([
    "path",
    "new URL(path, location)",
    "new Request(path)",
    "await fetch(path)",
    "fetch(path)",
    "await (await fetch(path)).arrayBuffer()",
    "new Uint8Array(await (await fetch(path)).arrayBuffer())",
    "await WebAssembly.compileStreaming(fetch(path))",
  ])("init(%s)", async (source) => {
    const { page, downloads } = await openPlainPage();

    expect(await attempt(page, `await api.init(${source})`)).toBe(true);
    expect(downloads()).toEqual([path]);
  });

  test("a call before init, or before it has finished, says to await it", async () => {
    const { page } = await openPlainPage();
    const advice = `Import { init } from "${entry}" and \`await init()\` first.`;

    expect(await attempt(page, "")).toContain(advice);
    expect(await attempt(page, "api.init()")).toContain(advice);
    expect(await attempt(page, "await api.init()")).toBe(true);
  });

  test("each wrong answer is named, with what to do, and a retry works", async () => {
    let answer;
    const { page } = await openPlainPage((requested) => (requested === path ? answer : undefined));

    for (const [wrong, problem] of [
      [{ body: HTML, headers: { "Content-Type": "text/html" } }, `${path} is an HTML page, not wasm`],
      [{ body: HTML }, `${path} is an HTML page, not wasm`],
      [{ body: HTML, status: 404 }, `${path} has the status 404`],
      [{ body: wasmBytes(file).subarray(0, 5000) }, `${path} is not a whole wasm module`],
      [{ body: wasmBytes(other) }, "another wasm module"],
      [{ body: wasmBytes(file).subarray(0, 8) }, "another wasm module"],
    ]) {
      answer = wrong;
      const message = await attempt(page, "await api.init()");
      expect(message).toContain(problem);
      expect(message).toContain(`Serve node_modules/flowvet/dist/wasm/${file} as a static file, and pass its URL`);
    }
    answer = undefined;
    expect(await attempt(page, "await api.init()")).toBe(true);
  });

  test("a good source is not lost behind a load that is failing", async () => {
    const { page } = await openPlainPage();

    expect(await attempt(page, "await api.init({})")).toContain("init takes a URL, a Response, bytes or");
    expect(await attempt(page, "api.init('/none.wasm').catch(() => {}); await api.init(path)")).toBe(true);
  });

  test("a content security policy that forbids wasm is named", async () => {
    const policy = { "Content-Security-Policy": "script-src 'self' 'unsafe-inline'" };
    const { page } = await openPlainPage(() => ({ headers: policy }));

    expect(await attempt(page, "await api.init()")).toContain("add 'wasm-unsafe-eval'");
  });
});
