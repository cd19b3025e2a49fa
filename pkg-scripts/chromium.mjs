// Finds or installs the browser for the studio's tests and screenshot.
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { toolPath } from "./dependencies.mjs";
import { Failure, findOnPath, MINUTE, say, succeeds } from "./shell.mjs";

const SETTING = "FLOWVET_CHROMIUM";
/** The first has no window, and opens a page in half the time. */
const PROGRAM_NAMES = [
  "chromium-headless-shell",
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
  "chrome",
];
const INSTALL_PLACES = [
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe",
];

export function installChromium() {
  for (const install of [installWithApt, installWithPlaywright]) {
    if (!findChromium()) install();
  }
  if (!findChromium()) {
    throw new Failure(`Chromium could not be installed. Put it or Chrome on PATH, or set ${SETTING} to its program.`);
  }
}

export function launchChromium() {
  const onlyThisMachine = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost";
  const args = ["--disable-gpu", "--disable-quic", onlyThisMachine];
  return playwright().launch({ executablePath: findChromium(), args });
}

function findChromium() {
  const chosen = process.env[SETTING];
  if (chosen && !existsSync(chosen)) throw new Failure(`${SETTING} is set to ${chosen}, which does not exist.`);
  const candidates = [chosen, ...PROGRAM_NAMES.map((name) => findOnPath(name)), ...INSTALL_PLACES];
  return [...candidates, playwright().executablePath()].find((path) => path && existsSync(path));
}

function installWithApt() {
  if (process.getuid?.() !== 0 || !findOnPath("apt-get")) return;
  say("Installing Chromium with apt-get");
  const options = { env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" }, timeout: 10 * MINUTE };
  succeeds("apt-get", ["update", "-qq"], options);
  const install = ["install", "-qq", "--yes", "--no-install-recommends", "fonts-dejavu-core"];
  ["chromium-headless-shell", "chromium"].some((name) => succeeds("apt-get", [...install, name], options));
}

function installWithPlaywright() {
  say("Downloading Playwright's Chromium (at most 5 minutes)");
  succeeds(process.execPath, [toolPath("playwright"), "install", "--no-shell", "chromium"], { timeout: 5 * MINUTE });
}

/**
 * Loaded late, because in a fresh clone this file is imported before the dependencies are installed.
 * @returns {import("playwright-core").BrowserType}
 */
function playwright() {
  return createRequire(import.meta.url)("playwright-core").chromium;
}
