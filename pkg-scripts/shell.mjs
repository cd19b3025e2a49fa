// Running programs and telling the user about it, for the other scripts here.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

/** @typedef {{ env?: NodeJS.ProcessEnv, timeout?: number }} RunOptions */

export const root = fileURLToPath(new URL("..", import.meta.url));

/** Holds what is slow to install and the same for every clone. */
export const cacheFolder = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "flowvet");

export const MINUTE = 60_000;

/** A failure whose message says all there is to say, so it is shown without a stack. */
export class Failure extends Error {}

/** @param {string} message */
export function say(message) {
  console.log(`[flowvet] ${message}`);
}

/** @param {() => void | Promise<void>} script */
export async function main(script) {
  try {
    await script();
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    console.error(`[flowvet] ${error.message}`);
    process.exitCode = 1;
  }
}

/**
 * Runs a program in the project's root, with its output shown.
 * @param {string} program
 * @param {string[]} args
 * @param {RunOptions} [options]
 */
export function succeeds(program, args, options) {
  return spawnSync(program, args, { cwd: root, stdio: "inherit", killSignal: "SIGKILL", ...options }).status === 0;
}

/**
 * @param {string} program
 * @param {string[]} args
 * @param {RunOptions} [options]
 */
export function run(program, args, options) {
  if (!succeeds(program, args, options)) throw new Failure(`This failed: ${program} ${args.join(" ")}`);
}

/**
 * Runs another script of this folder without waiting, so that other work can go on beside it.
 * @param {string} name
 */
export async function startScript(name) {
  const script = spawn(process.execPath, [join(import.meta.dirname, name)], { cwd: root, stdio: "inherit" });
  const [status] = await once(script, "exit");
  if (status !== 0) throw new Failure(`This failed: ${name}`);
}

/**
 * Waits for all the work, even if some fails, so that no process is left behind.
 * @param {Promise<unknown>[]} work
 */
export async function allOf(work) {
  const failed = (await Promise.allSettled(work)).find((result) => result.status === "rejected");
  if (failed) throw failed.reason;
}

/**
 * What a program prints, or undefined if it is missing or fails.
 * @param {string} program
 * @param {string[]} args
 * @param {RunOptions} [options]
 */
export function outputOf(program, args, options) {
  const result = spawnSync(program, args, { cwd: root, encoding: "utf8", ...options });
  return result.status === 0 ? result.stdout.trim() : undefined;
}

/** @param {string} name */
export function executableName(name) {
  return process.platform === "win32" ? `${name}.exe` : name;
}

/**
 * @param {string} name
 * @param {NodeJS.ProcessEnv} [env]
 */
export function findOnPath(name, env = process.env) {
  const folders = (env.PATH ?? "").split(delimiter).filter(Boolean);
  return folders.map((folder) => join(folder, executableName(name))).find((path) => existsSync(path));
}
