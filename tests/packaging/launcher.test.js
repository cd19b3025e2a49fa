// `npx flowvet`, from the tarballs of a release.
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { nameOf, PLATFORMS, packageOf } from "../../dist/launcher/platforms.js";
import { npmCommand } from "../../pkg-scripts/dependencies.mjs";
import { executableName, root } from "../../pkg-scripts/shell.mjs";
import { app, emptyFolder, installedPackage } from "./installed.js";

const PROGRAM = join(root, "target/debug", executableName("flowvet"));
const PLATFORM = `${process.platform}-${process.arch}`;
const PACKAGE = `@flowvet/cli-${PLATFORM}`;
const BROKEN = '{ name: poem, inputs: { topic: string }, nodes: [{ id: draft, instructions: "On {topc}" }] }';

const manifestIn = (folder) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
const manifest = manifestIn(root);
const launcherIn = (folder) => join(folder, "node_modules/flowvet", manifest.bin.flowvet);

function outcome(program, args, options) {
  const { status, stdout, stderr } = spawnSync(program, args, { encoding: "utf8", ...options });
  return { status, stdout, stderr };
}

const npx = (cwd, args, input) =>
  outcome(...npmCommand(["exec", "--offline", "--silent", "--", "flowvet", ...args]), { cwd, input });

describe("with the platform's package", () => {
  const folder = emptyFolder();

  beforeAll(() => {
    const out = emptyFolder();
    execFileSync(process.execPath, [join(root, "pkg-scripts/pack.mjs"), "--out", out, `${PLATFORM}=${smallProgram()}`]);
    writeFileSync(join(folder, "package.json"), JSON.stringify({ private: true }));
    const tarballs = readdirSync(out).map((file) => join(out, file));
    execFileSync(...npmCommand(["install", "--offline", "--no-audit", "--loglevel=error", ...tarballs]), {
      cwd: folder,
    });
    writeFileSync(join(folder, "my poem.yaml"), BROKEN);
  });

  /** Most of a debug build is symbols, which take long to compress. */
  function smallProgram() {
    const stripped = join(emptyFolder(), "flowvet");
    return spawnSync("strip", ["-o", stripped, PROGRAM]).status === 0 ? stripped : PROGRAM;
  }

  test("only the release's package.json names the platform packages", () => {
    const optionalDependencies = Object.fromEntries(PLATFORMS.map((known) => [packageOf(known), manifest.version]));

    expect(manifestIn(join(folder, "node_modules/flowvet"))).toEqual({ ...manifest, optionalDependencies });
    expect(manifestIn(root).optionalDependencies).toBeUndefined();
    expect(manifestIn(join(folder, "node_modules", PACKAGE))).toMatchObject({
      os: [process.platform],
      cpu: [process.arch],
    });
  });

  test.for([
    { path: "my poem.yaml", status: 1 },
    { path: "-", status: 1, input: BROKEN },
    { path: join(root, "examples/triage.yaml"), status: 0 },
    { path: "missing.yaml", status: 2 },
  ])("npx flowvet check $path answers as the program does", ({ path, status, input }) => {
    const args = ["check", path, "--format", "json"];

    expect(npx(folder, args, input)).toEqual({ ...outcome(PROGRAM, args, { cwd: folder, input }), status });
  });

  describe.skipIf(process.platform === "win32")("a signal to the launcher", () => {
    async function start(args, input = "") {
      const launcher = spawn(process.execPath, [launcherIn(folder), ...args], { cwd: folder });
      onTestFinished(() => launcher.kill());
      launcher.stdin.write(input);
      const [greeting] = await once(launcher.stdout, "data");
      return { launcher, greeting: String(greeting) };
    }

    test.for(["SIGTERM", "SIGINT"])("lets a server stop in its own way: %s", async (signal) => {
      const { launcher } = await start(["serve", "--port", "0"]);
      launcher.kill(signal);

      expect(await once(launcher, "close")).toEqual([0, null]);
    });

    test("ends it too, if it ends the program", async () => {
      const request = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "initialize", params: { capabilities: {} } });
      const { launcher } = await start(["lsp"], `Content-Length: ${request.length}\r\n\r\n${request}`);
      launcher.kill("SIGHUP");

      expect(await once(launcher, "close")).toEqual([null, "SIGHUP"]);
    });

    test("leaves no orphan, even if it is SIGKILL", async () => {
      const { launcher, greeting } = await start(["serve", "--port", "0"]);
      const [url] = /http:\S+/.exec(greeting);
      await fetch(url);
      launcher.kill("SIGKILL");
      // The pipes close only when the program, which shares them, has ended.
      await once(launcher, "close");

      await expect(fetch(url)).rejects.toThrow("fetch failed");
    });
  });
});

describe("without a program to run, the status is 2 and the message says what to do", () => {
  const refusal = (words) => ({ status: 2, stdout: "", stderr: expect.stringContaining(words) });

  function besidePackageOf(version) {
    const folder = emptyFolder();
    for (const path of ["package.json", "dist/launcher"]) {
      cpSync(join(installedPackage, path), join(folder, "node_modules/flowvet", path), { recursive: true });
    }
    mkdirSync(join(folder, "node_modules", PACKAGE), { recursive: true });
    writeFileSync(join(folder, "node_modules", PACKAGE, "package.json"), JSON.stringify({ version }));
    return outcome(process.execPath, [launcherIn(folder)]);
  }

  function pretending(code) {
    return outcome(process.execPath, ["--import", `data:text/javascript,${code}`, launcherIn(app)]);
  }

  test("the platform's package is not installed", () => {
    expect(npx(app, ["check", "."])).toEqual(refusal(`Install ${PACKAGE}@${manifest.version} beside flowvet`));
  });

  test("it has another version", () => {
    expect(besidePackageOf("0.0.1")).toEqual(refusal(`but ${PACKAGE} is at 0.0.1`));
  });

  test("its program does not start", () => {
    expect(besidePackageOf(manifest.version)).toEqual(refusal("did not start (ENOENT).\nYou can build the program"));
  });

  test("the platform has no package", () => {
    const answer = pretending('Object.defineProperty(process, "arch", { value: "riscv64" })');

    expect(answer).toEqual(refusal(`no ready-made program for ${process.platform}-riscv64`));
    expect(answer.stderr).toContain("cargo install --path .");
  });

  test.runIf(process.platform === "linux")("Linux has no glibc", () => {
    expect(pretending("process.report.getReport = () => ({ header: {} })")).toEqual(refusal("without glibc"));
  });
});

test("the release workflow builds every platform", () => {
  const workflow = readFileSync(join(root, ".github/workflows/release.yml"), "utf8");

  expect(workflow.match(/(?<=- \{ platform: )[\w-]+/g)).toEqual(PLATFORMS.map(nameOf));
});
