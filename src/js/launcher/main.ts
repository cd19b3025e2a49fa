#!/usr/bin/env node
// `npx flowvet`: runs the native program, and ends as it ends.
import { type ChildProcess, spawn } from "node:child_process";
import { constants } from "node:os";
import { isatty } from "node:tty";
import { BUILD_IT, findProgram } from "./find-program.js";

const IS_WINDOWS = process.platform === "win32";
const SIGNALS: NodeJS.Signals[] = IS_WINDOWS ? ["SIGINT", "SIGBREAK"] : ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"];

const found = findProgram();
if ("program" in found) launch(found.program);
else refuse(found.problem);

function launch(program: string) {
  const cannotStart = (error: unknown) =>
    refuse(`${program} did not start (${(error as NodeJS.ErrnoException).code}).\n${BUILD_IT}`);

  let child: ChildProcess;
  const forward = (signal: NodeJS.Signals) => reachesProgramAnyway(signal) || child.kill(signal);
  for (const signal of SIGNALS) process.on(signal, forward);

  // Node throws some failures to start, and emits the others.
  try {
    child = spawn(program, process.argv.slice(2), { stdio: "inherit" }).on("error", cannotStart);
  } catch (error) {
    return cannotStart(error);
  }
  const guard = guardAgainstOrphan(child);

  child.on("exit", (status, signal) => {
    guard?.kill("SIGKILL");
    for (const forwarded of SIGNALS) process.off(forwarded, forward);
    // The status is a shell's for that signal, in case Node outlives it.
    process.exitCode = signal ? 128 + constants.signals[signal] : (status ?? 2);
    if (signal) process.kill(process.pid, signal);
  });
}

/** A terminal sends Ctrl+C to the program too, and a second one would make `flowvet serve` drop its open requests. */
function reachesProgramAnyway(signal: NodeJS.Signals) {
  return IS_WINDOWS || (signal === "SIGINT" && isatty(0));
}

/**
 * SIGKILL cannot be passed on. So a shell waits on a pipe that closes when this process dies, and then kills the
 * program. On Windows, Node's children end with it anyway.
 */
function guardAgainstOrphan({ pid }: ChildProcess) {
  if (IS_WINDOWS || pid === undefined) return undefined;
  // Detached, so that Ctrl+C does not end the guard first.
  const guard = spawn("/bin/sh", ["-c", `read _; kill -9 ${pid}`], {
    stdio: ["pipe", "ignore", "ignore"],
    detached: true,
  });
  // In an image without a shell, the program runs unguarded.
  return guard.on("error", () => {});
}

/** 2 is the program's own status for a call that could not be carried out. */
function refuse(problem: string) {
  console.error(`error: ${problem}`);
  process.exitCode = 2;
}
