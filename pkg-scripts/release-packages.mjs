// The npm packages of a release. Each is put together in a scratch folder, so the checkout stays as it is.
import { chmodSync, cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { nameOf, PLATFORMS, packageOf, programOf } from "../dist/launcher/platforms.js";
import { npmCommand } from "./dependencies.mjs";
import { Failure, outputOf, root } from "./shell.mjs";

const manifest = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));

/**
 * The checkout's package.json cannot name the platform packages: `npm ci` would ask for versions that do not exist yet.
 * @param {string} destination
 */
export function packMain(destination) {
  const optionalDependencies = Object.fromEntries(PLATFORMS.map((platform) => [packageOf(platform), manifest.version]));
  return pack({ ...manifest, optionalDependencies }, destination, (folder) => {
    for (const path of [...manifest.files, "README.md"])
      cpSync(join(root, path), join(folder, path), { recursive: true });
  });
}

/**
 * @param {string} name such as linux-x64
 * @param {string} program
 * @param {string} destination
 */
export function packPlatform(name, program, destination) {
  const platform = PLATFORMS.find((known) => nameOf(known) === name);
  if (!platform) throw new Failure(`There is no platform "${name}". There are: ${PLATFORMS.map(nameOf).join(", ")}.`);
  const contents = {
    name: packageOf(platform),
    version: manifest.version,
    description: `The flowvet program for ${name}. The package flowvet runs it.`,
    license: manifest.license,
    os: [platform.os],
    cpu: [platform.cpu],
    libc: platform.libc && [platform.libc],
    // Yarn would otherwise keep the program in a zip file, where it cannot run.
    preferUnplugged: true,
  };
  return pack(contents, destination, (folder) => {
    const copy = join(folder, programOf(platform));
    cpSync(program, copy, { dereference: true });
    // A CI artifact loses its permissions.
    chmodSync(copy, 0o755);
  });
}

/**
 * Gives the tarball's path.
 * @param {{ name: string }} contents of package.json
 * @param {string} destination
 * @param {(folder: string) => void} addFiles
 */
function pack(contents, destination, addFiles) {
  const folder = mkdtempSync(join(tmpdir(), "flowvet-pack-"));
  try {
    writeFileSync(join(folder, "package.json"), `${JSON.stringify(contents, null, 2)}\n`);
    cpSync(join(root, "LICENSE"), join(folder, "LICENSE"));
    addFiles(folder);
    mkdirSync(destination, { recursive: true });
    const tarball = outputOf(
      ...npmCommand(["pack", folder, "--ignore-scripts", "--silent", "--pack-destination", destination]),
    );
    if (!tarball) throw new Failure(`npm could not pack ${contents.name}.`);
    return join(destination, tarball);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
