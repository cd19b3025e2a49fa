// A `flowvet serve` on a free port of loopback, for tests and benchmarks.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { Failure } from "./shell.mjs";

/**
 * @param {string} program
 * @param {string[]} args
 */
export async function startServer(program, args = []) {
  const server = spawn(program, ["serve", "--port", "0", ...args], { stdio: ["ignore", "pipe", "ignore"] });
  const exited = once(server, "exit");
  const [line] = await Promise.race([once(createInterface(server.stdout), "line"), exited]);
  const url = /http:\S+/.exec(String(line))?.[0];
  if (!url) throw new Failure(`This did not start: ${program} serve ${args.join(" ")}`);

  async function stop() {
    server.kill();
    await exited;
  }
  return { url, pid: server.pid, stop };
}
