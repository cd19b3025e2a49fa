// POST /validate under load: no request may fail, and the server's memory must stay flat.
import { Agent, request } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { startServer } from "../pkg-scripts/server.mjs";
import { Failure, main, outputOf } from "../pkg-scripts/shell.mjs";
import { describeMachine, printTable } from "./measure.mjs";
import { buildProgram } from "./program.mjs";
import { workload } from "./workloads.mjs";

const STEPS = 100;
const CONNECTIONS = 64;
const PERIODS = 6;
const PERIOD_SECONDS = 10;
/** From the end of the first period, by when every connection and worker has its buffers. */
const MOST_GROWTH = 1.1;

const body = Buffer.from(JSON.stringify({ workflow: workload("mixed", STEPS) }));
const agent = new Agent({ keepAlive: true, maxSockets: CONNECTIONS });

await main(async () => {
  const server = await startServer(buildProgram(), ["--env", "neurosurfer"]);
  try {
    judge(await underLoad(server));
  } finally {
    agent.destroy();
    await server.stop();
  }
});

/** @param {Awaited<ReturnType<typeof startServer>>} server */
async function underLoad({ url, pid }) {
  const expected = await validate(url);
  if (!expected || !JSON.parse(expected).ok) throw new Failure("The server does not accept the workload.");

  const newTally = () => ({ times: /** @type {number[]} */ ([]), failed: 0, residentMb: 0 });
  let tally = newTally();
  let isOver = false;
  const clients = Array.from({ length: CONNECTIONS }, async () => {
    while (!isOver) {
      const start = performance.now();
      const answer = await validate(url);
      tally.times.push(performance.now() - start);
      if (answer !== expected) tally.failed++;
    }
  });

  const periods = [];
  while (periods.length < PERIODS) {
    tally = newTally();
    periods.push(tally);
    await sleep(PERIOD_SECONDS * 1000);
    tally.residentMb = Number(outputOf("ps", ["-o", "rss=", "-p", String(pid)])) / 1024;
  }
  isOver = true;
  await Promise.all(clients);
  return periods;
}

/** @param {Awaited<ReturnType<typeof underLoad>>} periods */
function judge(periods) {
  console.log(`\n${STEPS} steps (${body.length} bytes), ${CONNECTIONS} connections. ${describeMachine()}\n`);
  printTable(
    periods.map(({ times, failed, residentMb }, index) => {
      const sorted = Float64Array.from(times).sort();
      const percentile = (/** @type {number} */ share) => sorted[Math.floor(sorted.length * share)]?.toFixed(1) ?? "";
      return {
        "until second": String((index + 1) * PERIOD_SECONDS),
        "requests a second": (times.length / PERIOD_SECONDS).toFixed(0),
        failed: String(failed),
        "median ms": percentile(0.5),
        "99th ms": percentile(0.99),
        "resident MB": residentMb.toFixed(1),
      };
    }),
  );
  if (periods.some((period) => period.failed > 0)) throw new Failure("Requests failed.");
  const [first = Number.NaN, ...later] = periods.map((period) => period.residentMb);
  if (Number.isNaN(first)) throw new Failure("This benchmark needs `ps`, to read the server's memory.");
  if (later.some((mb) => mb > first * MOST_GROWTH)) throw new Failure("The server's memory grew.");
}

/**
 * The report's text, or undefined if the request fails.
 * @param {string} url
 * @returns {Promise<string | undefined>}
 */
function validate(url) {
  return new Promise((resolve) => {
    const fail = () => resolve(undefined);
    const sent = request(`${url}/validate`, { method: "POST", agent }, (response) => {
      let text = "";
      response.setEncoding("utf8").on("error", fail);
      response.on("data", (chunk) => {
        text += chunk;
      });
      response.on("end", () => resolve(response.statusCode === 200 ? text : undefined));
    });
    sent.on("error", fail).end(body);
  });
}
