// The two modules on one canvas, and what a large environment costs each call after the first.
import * as whole from "flowvet";
import * as small from "flowvet/canvas";
import { canvas, environment } from "./canvas-workload.mjs";
import { describeMachine, fastestMs, printTable, times } from "./measure.mjs";

const large = JSON.stringify(canvas(10_000));
const tiny = JSON.stringify(canvas(10));

const field = (/** @type {number} */ i) => ({ name: `f${i}`, help: "What it is for. ".repeat(11), show: { on: [i] } });
const tools = JSON.stringify(times(600, (i) => ({ name: `tool${i}`, fields: times(75, field) })));
const plain = { tools: JSON.parse(tools) };
const frozen = { ...environment, tools: JSON.parse(tools, (_, value) => Object.freeze(value)) };
const megabytes = `${(tools.length / 1e6).toFixed(0)} MB`;

/** @type {Record<string, () => unknown>} */
const tasks = {
  "`JSON.parse` of 10,000 nodes": () => JSON.parse(large),
  "`flowvet` checks them": () => whole.validate(large, { environment }),
  "`flowvet/canvas` checks them": () => small.validate(large, { environment }),
  [`\`JSON.stringify\` of a ${megabytes} environment`]: () => JSON.stringify(plain),
  "10 nodes in that environment": () => whole.validate(tiny, { environment: plain }),
  "the same, frozen": () => whole.validate(tiny, { environment: frozen }),
};

console.log(`\nFastest run of each. ${describeMachine()}\n`);
printTable(Object.entries(tasks).map(([task, work]) => ({ task, ms: fastestMs(work).toFixed(2) })));
