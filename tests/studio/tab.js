// One browser tab for the tests of a file. A page loads in half the time in a tab that has loaded it before.

const VIEWPORT = { width: 1280, height: 720 };

export class Tab {
  /** The page's errors, and its requests to other hosts. */
  complaints = [];
  #browser;
  #url;
  #page;
  #isSpoiled = false;

  constructor(browser, url) {
    this.#browser = browser;
    this.#url = url;
  }

  async visit() {
    this.#page ??= await this.#open();
    await this.#page.goto(this.#url);
    return this.#page;
  }

  /** For a test that does what cannot be undone, such as installing a clock. The next test gets a new tab. */
  spoil() {
    this.#isSpoiled = true;
  }

  /** Undoes what a test did, and gives the complaints. */
  async leave(task) {
    const [page, complaints] = [this.#page, this.complaints.splice(0)];
    if (this.#isSpoiled || task.result?.state === "fail") {
      [this.#page, this.#isSpoiled] = [undefined, false];
      await page.close();
      return complaints;
    }
    // The studio stores its draft as it goes, so the storage is cleared from an empty page of the same site.
    const blank = `${this.#url}blank`;
    await page.route(blank, (route) => route.fulfill({ contentType: "text/html", body: "" }));
    await page.goto(blank);
    await page.unrouteAll();
    await page.evaluate(() => [localStorage, sessionStorage].map((storage) => storage.clear()));
    await page.emulateMedia({ colorScheme: "light" });
    await page.setViewportSize(VIEWPORT);
    await page.mouse.move(0, 0);
    return [...complaints, ...this.complaints.splice(0)];
  }

  async #open() {
    // The tests of working offline open pages of their own, with the service worker.
    const page = await this.#browser.newPage({ viewport: VIEWPORT, serviceWorkers: "block" });
    const isOutside = (url) => /^https?:/.test(url) && !url.startsWith(this.#url);
    page.on("popup", () => this.spoil());
    page.on("pageerror", (error) => this.complaints.push(error.message));
    page.on("console", (message) => message.type() === "error" && this.complaints.push(message.text()));
    // The browser finds no other host. A route would stop such a request too, but also turns the cache off.
    page.on("request", (request) => isOutside(request.url()) && this.complaints.push(`outside: ${request.url()}`));
    await page.addInitScript(countEngineCalls);
    return page;
  }
}

/** Runs in the page: counts the calls into wasm. */
function countEngineCalls() {
  const instantiate = WebAssembly.instantiate;
  const counted =
    (call) =>
    (...args) => {
      window.engineCalls = (window.engineCalls ?? 0) + 1;
      return call(...args);
    };
  WebAssembly.instantiate = async (module, imports) => {
    const instance = await instantiate(module, imports);
    const entries = Object.entries(instance.exports);
    const exports = entries.map(([name, value]) => [name, typeof value === "function" ? counted(value) : value]);
    return { module, instance: { exports: Object.fromEntries(exports) } };
  };
}
