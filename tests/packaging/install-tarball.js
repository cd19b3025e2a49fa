// Packs the built package once, and installs it in a copy of app/ outside the checkout.
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { npmCommand } from "../../pkg-scripts/dependencies.mjs";
import { root } from "../../pkg-scripts/shell.mjs";

const PEERS = ["react", "react-dom", "@langchain"];

const npm = (cwd, ...args) => execFileSync(...npmCommand([...args, "--silent"]), { cwd, encoding: "utf8" }).trim();

export default function installTarball({ provide }) {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "flowvet-packaging-")));
  const tarball = join(scratch, npm(root, "pack", "--ignore-scripts", "--pack-destination", scratch));

  const app = join(scratch, "app");
  cpSync(join(import.meta.dirname, "app"), app, { recursive: true });
  writeFileSync(join(app, "package.json"), JSON.stringify({ private: true, type: "module" }));
  npm(app, "install", "--offline", "--no-audit", "--no-fund", tarball);
  for (const peer of PEERS) symlinkSync(join(root, "node_modules", peer), join(app, "node_modules", peer), "junction");

  provide("installed", { scratch, tarball, app });
  return () => rmSync(scratch, { recursive: true, force: true });
}
