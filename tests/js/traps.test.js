// A call that runs out of memory fails alone. The cap makes a text that is within the limits do so.
import { expect, test } from "vitest";
import { outputOf } from "../../pkg-scripts/shell.mjs";

const PRELUDE = `
  const huge = "[" + "0,".repeat(3_000_000) + "0]";
  const failureOf = async (call) => { try { await call(); } catch (error) { return error.name + ": " + error.message; } };`;

function underCap(script) {
  const flags = ["--wasm-max-mem-pages=512", "--input-type=module", "--eval"];
  return JSON.parse(outputOf(process.execPath, [...flags, PRELUDE + script]));
}

const RESTARTED = expect.stringMatching(/^Error: .*has restarted/);

test("the runtime goes on after each trap, with its validators and graphs", () => {
  const seen = underCap(`
    const { Validator, validateInstance } = await import("flowvet/runtime");
    const { runInput, runResult, toStateGraph } = await import("flowvet/langgraph");
    const validator = new Validator({ type: "string" });
    const trap = () => failureOf(() => validator.validate(JSON.parse(huge)));
    let onCall = trap;
    const workflow = { nodes: [{ id: "t", type: "tool", tool: "t", out: "x" }], output: "\${x}" };
    const graph = toStateGraph(workflow, { tools: { t: () => onCall() } }).compile();

    const seen = [await trap(), await failureOf(() => validateInstance({}, JSON.parse(huge)))];
    seen.push(await failureOf(() => graph.invoke(runInput())));
    onCall = () => "done";
    seen.push(validator.validate("").ok, validator.validate(1).ok, runResult(await graph.invoke(runInput())).output);
    await trap();
    validator.free();
    console.log(JSON.stringify(seen));`);

  expect(seen).toEqual([
    RESTARTED,
    RESTARTED,
    expect.stringMatching(/^ExecutionError: Block "t"/),
    true,
    false,
    "done",
  ]);
});

test("a live workflow keeps its edits and its environment", () => {
  const { failures, before, after } = underCap(`
    const { LiveWorkflow, validate } = await import("flowvet");
    const live = new LiveWorkflow("name: w # mine\\nnodes:\\n  - {id: a, kind: react, goal: Go., tools: [find]}\\noutputs: [a]\\n");
    live.batch([{ op: "setEnvironment", environment: { tools: [] } }]);
    for (let round = 0; round < 520; round++) live.setField("a", "goal", "Round " + round);
    live.rename("a", "b");
    const before = [live.text(), live.report()];
    const failures = [await failureOf(() => validate(huge)), await failureOf(() => live.replace(huge))];
    console.log(JSON.stringify({ failures, before, after: [live.text(), live.report()] }));`);

  expect(failures).toEqual([RESTARTED, RESTARTED]);
  expect(before[1].issues.map(({ rule }) => rule)).toContain("missing-tool");
  expect(after).toEqual(before);
});
