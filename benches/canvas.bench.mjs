// Edits and questions on a canvas of 10,000 nodes, against a full validate of the same text.
import { LiveWorkflow, validate } from "flowvet";
import { canvas, environment } from "./canvas-workload.mjs";
import { describeMachine, printTable, timesInTurns } from "./measure.mjs";

const NODES = 10_000;
const options = { environment };
const text = JSON.stringify(canvas(NODES));
const [earlier, step] = [`digest${NODES / 20 - 1}`, `digest${NODES / 20}`];
const live = new LiveWorkflow(text, options);
if (live.report().issues.length > 0) throw new Error(`The canvas has an issue: ${live.report().issues[0]?.message}`);

let [count, added] = [0, 0];
// Each new node is an issue, since nothing leads to it. They go after each turn, so that the canvas stays as it is.
const removeNewNodes = () => {
  while (added > 0) live.removeStep(`new${--added}`);
};
/** Each with the edits that one call makes. The faster of two does not then stand for both. */
const tasks = /** @type {[string, number, () => unknown][]} */ ([
  ["full check", 1, () => validate(text, options)],
  ["prompt edit", 1, () => live.setField(step, "data/prompt", `Review {{ topic }}${".".repeat(1 + (count++ % 40))}`)],
  ["canConnect, allowed", 1, () => live.canConnect(earlier, step)],
  ["canConnect, a cycle", 1, () => live.canConnect(step, earlier)],
  ["edge edit", 2, () => [live.connect(earlier, step), live.report(), live.disconnect(earlier, step)]],
  ["new node", 1, () => live.addStep({ id: `new${added++}`, type: "llm", data: { prompt: "Write." } })],
]);
const measured = timesInTurns(
  tasks.map(([, , work]) => () => [work(), live.report()]),
  removeNewNodes,
);
const times = tasks.map(([, edits], at) => (measured[at] ?? 0) / edits);

console.log(`\nA canvas of ${NODES.toLocaleString("en")} nodes. ${describeMachine()}\n`);
printTable(
  tasks.map(([task], at) => ({
    task,
    ms: (times[at] ?? 0).toFixed(3),
    "times faster": ((times[0] ?? 0) / (times[at] ?? 1)).toFixed(1),
  })),
);
live.free();
