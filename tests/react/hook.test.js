// `useFlowvet` in a browser, always under StrictMode and with options that are new objects on every render.
import { createElement } from "react";
import { renderToString } from "react-dom/server";
import { expect, test } from "vitest";
import { firstFlow, Studio } from "./harness/studio.js";
import { withSite } from "./site.js";

withSite("tests/react/harness");

const NOTHING = { sent: [], described: [], reachedWasm: false };
const FIRST_RULES = ["b: unknown-variable", "c: unknown-property"];

/** Runs `script` in the page, with the harness as its first argument. */
const inPage = async (page, script, argument) => (await page.evaluateHandle("harness")).evaluate(script, argument);

async function afterMounting(page, script, argument) {
  await inPage(page, (harness) => harness.mount());
  return inPage(page, script, argument);
}

test("until the wasm has loaded there is no report, and every edge is allowed", async ({ page }) => {
  const seen = await inPage(page, async (harness) => {
    harness.render();
    const { report, issuesByNode, isValidConnection, completions } = harness.result;
    const cycle = harness.edge("c", "a");
    const early = [
      report,
      issuesByNode.size,
      isValidConnection(cycle),
      completions({ step: "b", field: "data/prompt" }),
    ];
    harness.change("b", { data: { prompt: "Mended meanwhile" } });
    await harness.loaded();
    return { early, rules: harness.rules(), allowed: isValidConnection(cycle) };
  });

  expect(seen).toEqual({ early: [null, 0, true, []], rules: ["c: unknown-property"], allowed: false });
});

test("an edge that was drawn before then gets its verdict when the wasm has loaded", async ({ page }) => {
  const seen = await inPage(page, async (harness) => {
    harness.render();
    const { edges } = harness.flow;
    const drawn = [harness.edge("c", "a"), harness.edge("start", "c"), { ...edges[0], id: "twin" }];
    const allowed = drawn.filter(({ source, target }) => harness.result.isValidConnection({ source, target }));
    harness.render({ edges: [...edges, ...allowed] });
    await harness.loaded();
    const { refusedEdges, report } = harness.result;
    harness.render({ edges });
    const rules = report.issues.map(({ rule }) => rule);
    return { refused: Object.fromEntries(refusedEdges), rules, afterwards: harness.result.refusedEdges.size };
  });

  expect(seen).toEqual({
    refused: { "c-a": expect.stringContaining('"b"'), twin: expect.stringContaining("already") },
    rules: expect.arrayContaining(["cycle"]),
    afterwards: 0,
  });
});

test("an edge may stay where it is, and one that is asked about by its id does not count twice", async ({ page }) => {
  const seen = await inPage(page, async (harness) => {
    const kinds = { ...harness.canvas.kinds };
    kinds.llm = { ...kinds.llm, handles: { in: { run: { max: 1 } } } };
    await harness.mount({}, { environment: { canvas: { kinds } } });
    return [
      { source: "a", target: "b", sourceHandle: null },
      { source: "a", target: "c" },
      { source: "a", target: "c", id: "b-c" },
      { source: "b", target: "a" },
    ].map(harness.result.isValidConnection);
  });

  expect(seen).toEqual([true, false, true, false]);
});

test("data that is changed in place is noticed at the next render", async ({ page }) => {
  const seen = await afterMounting(page, (harness) => {
    const { data } = harness.flow.nodes[2];
    data.prompt = "Mended";
    const mended = [harness.render().sent, harness.rules()];
    data.more = { deep: [1] };
    harness.render();
    data.more.deep.push(2);
    return [mended, harness.render().described, harness.render().reachedWasm];
  });

  expect(seen).toEqual([[["nodes/2"], ["c: unknown-property"]], ["b"], false]);
});

test("a rename gives the host's own nodes and edges, with only the names changed", async ({ page }) => {
  const seen = await afterMounting(page, (harness) => {
    const extras = { onChange() {}, icon: harness.createElement("b"), since: new Date(0), style: { bold: true } };
    harness.change("c", { data: { prompt: "{{ a.text }}", ...extras }, position: { x: 7, y: 7 } });
    harness.render({ edges: harness.flow.edges.map((edge) => ({ ...edge, animated: true })) });
    const [before, report] = [harness.flow, harness.result.report];
    const after = harness.result.rename("a", "first");
    const kept = (list) => after[list].map((item, at) => item === before[list][at]);
    const { data, position } = after.nodes[3];
    const untouched = !harness.render().reachedWasm && harness.result.report === report;
    const usages = harness.result.usages("a").reads.map(({ path }) => path);
    harness.render(after);
    return {
      kept: [kept("nodes"), kept("edges")],
      c: [data.prompt, position.x, Object.keys(extras).every((key) => data[key] === extras[key])],
      edge: after.edges[1],
      untouched,
      usages,
      rules: harness.rules(),
    };
  });

  expect(seen).toEqual({
    kept: [
      [true, false, true, false],
      [false, false, true],
    ],
    c: ["{{ first.text }}", 7, true],
    edge: { id: "a-b", source: "first", target: "b", animated: true },
    untouched: true,
    usages: ["/nodes/3/data/prompt", "/edges/0/target", "/edges/1/source"],
    rules: ["b: unknown-variable"],
  });
});

test("a rename by label leaves the edges alone, and what cannot be done is an EditError", async ({ page }) => {
  const seen = await inPage(page, async (harness) => {
    const refusal = (edit) => {
      try {
        edit(harness.result);
      } catch (error) {
        return error instanceof harness.flowvet.EditError && error.message;
      }
    };
    const labelled = (node) => ({
      ...node,
      data: { label: node.id.toUpperCase(), prompt: "{{ topic }} {{ A.text }}" },
    });
    const describe = ({ id }) => (id === "start" ? { inputs: { topic: true } } : null);
    const environment = { canvas: { ...harness.canvas, names: "label" } };
    harness.render({ nodes: harness.flow.nodes.map(labelled) }, { environment, describe });
    const early = refusal(({ rename }) => rename("a", "Early"));
    await harness.loaded();
    const { nodes, edges } = harness.result.rename("a", "Poet");
    return {
      renamed: [nodes[1].id, nodes[1].data.label, nodes[2].data.prompt, "flowvet" in nodes[0]],
      edges: edges.every((edge, at) => edge === harness.flow.edges[at]),
      refusals: [
        early,
        refusal(({ rename }) => rename("a", "B")),
        refusal(({ rename }) => rename({ input: "topic" }, "t")),
      ],
    };
  });

  expect(seen).toEqual({
    renamed: ["a", "Poet", "{{ topic }} {{ Poet.text }}", false],
    edges: true,
    refusals: [expect.stringContaining("report"), expect.stringContaining("already"), expect.any(String)],
  });
});

test("a fix may correct a text or draw an edge", async ({ page }) => {
  const seen = await afterMounting(page, (harness) => {
    const { nodes, edges } = harness.flow;
    const more = [harness.llm("d", "{{ a.text }}"), harness.llm("e", "{{ a.txt }}")];
    harness.render({
      nodes: [...nodes.slice(0, 2), ...more],
      edges: [edges[0], harness.edge("start", "d"), harness.edge("a", "e")],
    });
    for (const id of ["d", "e"])
      harness.render(harness.result.applyFix(harness.result.issuesByNode.get(id)[0].fixes[0]));
    return { rules: harness.rules(), edge: harness.flow.edges[3], prompt: harness.flow.nodes[3].data.prompt };
  });

  expect(seen).toEqual({
    rules: [],
    edge: { id: expect.any(String), source: "a", target: "d" },
    prompt: "{{ a.text }}",
  });
});

test("moving, selecting or measuring costs nothing, nor do new callbacks in data", async ({ page }) => {
  const seen = await afterMounting(page, (harness) => {
    const before = harness.result;
    const costs = [
      harness.render(),
      harness.change("a", { position: { x: 5, y: 5 }, dragging: true }),
      harness.change("b", { selected: true }),
      harness.change("c", { measured: { width: 10, height: 10 } }),
      harness.change("a", { data: { prompt: "Hello", onChange() {} } }),
      harness.render({ edges: harness.flow.edges.map((edge) => ({ ...edge, selected: true })) }),
    ];
    return { costs, isSame: harness.result === before };
  });

  expect(seen).toEqual({ costs: Array(6).fill(NOTHING), isSame: true });
});

test("only what changed is described and sent", async ({ page }) => {
  const costs = await afterMounting(page, (harness) => {
    const { llm, edge, canvas } = harness;
    const { nodes, edges } = harness.flow;
    return [
      harness.render({ nodes: [...nodes, llm("d", "Hi")], edges: [...edges, edge("a", "d")] }),
      harness.render({ nodes, edges }),
      harness.render({ nodes: nodes.toSpliced(2, 1), edges: edges.slice(0, 1) }),
      harness.change("a", { data: { prompt: "Hello!" } }),
      harness.render({ nodes: harness.flow.nodes.slice(1).with(1, llm("c", "Bye")), edges: [] }),
      harness.render({}, { environment: { canvas, models: [] } }),
      harness.render({}, { config: { rules: { "isolated-step": "off" } } }),
      harness.render({ nodes: [..."qrstuvwxyz"].map((id) => llm(id, "Hi")), edges: [] }),
    ].map(({ sent, described }) => [sent.join(" "), described.join(" ")]);
  });

  expect(costs).toEqual([
    ["nodes/- edges/-", "d"],
    ["nodes/4 edges/3", ""],
    ["nodes/2 edges/1 edges/1", ""],
    ["nodes/1", "a"],
    ["nodes/0 nodes/1 edges/0", "c"],
    ["setEnvironment", "a c"],
    ["open", ""],
    ["replace", "q r s t u v w x y z"],
  ]);
});

test("what an edit leaves as it was keeps its identity", async ({ page }) => {
  const seen = await afterMounting(page, (harness) => {
    const first = harness.result;
    harness.change("a", { data: { prompt: "A longer text,\nwhich moves all that follows it" } });
    const wholeResult = harness.result === first;
    harness.change("b", { data: { prompt: "{{ elsewhere.text }}" } });
    const { issuesByNode, isValidConnection } = harness.result;
    const [b, c] = ["b", "c"].map((id) => issuesByNode.get(id) === first.issuesByNode.get(id));
    return { wholeResult, b, c, isValidConnection: isValidConnection === first.isValidConnection };
  });

  expect(seen).toEqual({ wholeResult: true, b: false, c: true, isValidConnection: true });
});

test("after any edits, the report is that of the described flow", async ({ page }) => {
  const pairs = await afterMounting(page, (harness) => {
    const { llm, edge, canvas, flowvet } = harness;
    let seed = 1;
    const below = (bound) => {
      seed = (seed * 48271) % 2147483647;
      return seed % bound;
    };
    const anyId = () => `n${below(12)}`;
    const anyNode = () => llm(anyId(), below(5) ? `{{ ${anyId()}.text }}` : "");
    const edited = (list, make) =>
      [
        () => list,
        () => [...list, make()],
        () => [...list, make(), make()],
        () => list.toSpliced(below(list.length + 1), below(3), make()),
        () => list.filter(() => below(4)),
        () => list.toReversed(),
      ][below(6)]();
    const describe = ({ data }) => (data.prompt?.includes("1") ? { role: "end" } : undefined);
    return Array.from({ length: 300 }, () => {
      const { nodes, edges } = harness.flow;
      harness.render(
        { nodes: edited(nodes, anyNode), edges: edited(edges, () => edge(anyId(), anyId())) },
        { describe },
      );
      const whole = flowvet.validate(flowvet.describeFlow(harness.flow, describe), { environment: { canvas } });
      return [JSON.stringify(harness.result.report), JSON.stringify(whole)];
    });
  });

  for (const [live, whole] of pairs) expect(JSON.parse(live)).toEqual(JSON.parse(whole));
});

test("describe is asked again when its dependencies change", async ({ page }) => {
  const rules = await afterMounting(page, (harness) => {
    harness.render({}, { describe: ({ id }) => (id === "a" ? { output: true } : null), describeDeps: ["loose"] });
    return harness.rules();
  });

  expect(rules).toEqual(["b: unknown-variable"]);
});

test("data may hold functions, elements and cycles", async ({ page }) => {
  const rules = await afterMounting(page, (harness) => {
    const data = {
      prompt: "{{ b.text }}",
      onChange() {},
      icon: harness.createElement("b"),
      ref: { current: document.body },
    };
    harness.change("a", { data: Object.assign(data, { self: data, size: 1n }) });
    return harness.rules();
  });

  expect(rules).toEqual(["a: out-of-scope", ...FIRST_RULES]);
});

test("a node's id may be any text", async ({ page }) => {
  const ids = ["__proto__", "constructor", "a/b", "0", "-"];
  const seen = await afterMounting(
    page,
    (harness, ids) => {
      const nodes = [harness.flow.nodes[0], ...ids.map((id) => harness.llm(id, "Hi"))];
      harness.render({ nodes, edges: ids.map((id) => harness.edge("start", id)) });
      const whenClean = harness.result.issuesByNode.get("constructor");
      for (const id of ids) harness.change(id, { data: {} });
      return { whenClean, rules: harness.rules() };
    },
    ids,
  );

  expect(seen).toEqual({ whenClean: undefined, rules: ids.map((id) => `${id}: missing-field`) });
});

test("a refusal has its reason, and a question about no node does not throw", async ({ page }) => {
  const seen = await afterMounting(page, (harness) => {
    harness.render({ nodes: [...harness.flow.nodes, { id: "memo", type: "note", data: {} }] });
    const { isValidConnection, whyRefused, completions } = harness.result;
    const verdicts = ["a c", "c a", "a gone", "a memo"].map((ends) => harness.edge(...ends.split(" ")));
    const labels = (step) => completions({ step, field: "data/prompt", text: "{{ a." }).map(({ label }) => label);
    return {
      verdicts: verdicts.map((edge) => [isValidConnection(edge), whyRefused(edge)]),
      b: labels("b"),
      gone: labels("gone"),
    };
  });

  const refused = [false, expect.any(String)];
  expect(seen).toEqual({ verdicts: [[true, null], refused, refused, refused], b: ["text"], gone: [] });
});

test("a verdict on an edge is remembered until the flow changes", async ({ page }) => {
  const seen = await afterMounting(page, (harness) => {
    const ask = () => harness.result.isValidConnection(harness.edge("c", "a"));
    const [first, calls, second] = [ask(), window.engineCalls, ask()];
    const askedAgain = window.engineCalls !== calls;
    harness.render({ edges: harness.flow.edges.slice(0, 2) });
    return { verdicts: [first, second, ask()], askedAgain };
  });

  expect(seen).toEqual({ verdicts: [false, false, true], askedAgain: false });
});

test("every LiveWorkflow is freed, also if the wasm arrives after the component has gone", async ({ page }) => {
  const counts = await inPage(page, async (harness) => {
    const counts = [];
    const count = () => counts.push(harness.unfreed.size);
    harness.render();
    harness.unmount();
    await harness.flowvet.init();
    await new Promise(requestAnimationFrame);
    count();
    await harness.mount();
    count();
    harness.render({}, { config: { rules: { "unknown-property": "off" } } });
    count();
    harness.unmount();
    count();
    return counts;
  });

  expect(counts).toEqual([0, 1, 1, 0]);
});

test("a server renders it unchecked, and the browser takes over", async ({ page }) => {
  const html = renderToString(createElement(Studio, firstFlow()));
  expect(html).toBe("<output>unchecked</output>");

  await inPage(
    page,
    async (harness, html) => {
      // Even with the wasm at hand, the first render must be the server's.
      await harness.flowvet.init();
      harness.hydrate(html);
    },
    html,
  );
  await expect.poll(() => page.locator("output").innerText()).toBe("2 issues");
});

test("wasm that does not load is the error", async ({ page, complaints }) => {
  const seen = await inPage(page, async (harness) => {
    await harness.mount({}, { wasm: "index.html" });
    const { report, error, isValidConnection } = harness.result;
    return [report, error instanceof Error, isValidConnection(harness.edge("c", "a"))];
  });

  expect(seen).toEqual([null, true, true]);
  expect(complaints.splice(0)).toEqual([expect.stringContaining("flowvet is not checking this flow")]);
});

test("a malformed option or a describe that throws is the error, until it is mended", async ({ page, complaints }) => {
  const seen = await afterMounting(page, (harness) => {
    let throws = 0;
    const describe = ({ data }) => {
      if (data.prompt === "bad") throw new Error(`Thrown ${++throws} times`);
    };
    const steps = [
      () => harness.render({}, { environment: { canvas: { kinds: 1 } } }),
      () => harness.render({}, { environment: undefined, describe }),
      () => harness.change("a", { data: { prompt: "bad" } }),
      () => harness.change("a", { selected: true }),
      () => harness.change("a", { data: { prompt: "good" } }),
    ];
    return steps.map((step) => step() && (harness.result.error?.message ?? harness.rules()));
  });

  expect(seen).toEqual([
    expect.stringContaining("kinds"),
    FIRST_RULES,
    "Thrown 1 times",
    "Thrown 1 times",
    FIRST_RULES,
  ]);
  expect(complaints.splice(0)).toHaveLength(2);
});

test("an environment that is a Map or a node that is null is the error, and the page stays", async ({
  page,
  complaints,
}) => {
  const seen = await afterMounting(page, (harness) => {
    const { nodes } = harness.flow;
    const steps = [
      () => harness.render({}, { environment: new Map() }),
      () => harness.render({ nodes: [null] }, { environment: undefined }),
      () => harness.render({ nodes }),
    ];
    return steps.map((step) => step() && (harness.result.error?.message ?? harness.rules()));
  });

  expect(seen).toEqual([expect.stringContaining("is a Map"), expect.stringContaining("Each node"), FIRST_RULES]);
  expect(complaints.splice(0)).toHaveLength(2);
});

test("a flow that is empty, or was unreadable, can be edited on", async ({ page }) => {
  const seen = await inPage(page, async (harness) => {
    await harness.mount({ nodes: [], edges: [] });
    const { format } = harness.result.report;
    harness.render({ nodes: [harness.llm("a", "x".repeat(33 << 20))] });
    const tooLarge = harness.result.report.issues.map(({ rule }) => rule);
    harness.change("a", { data: {} });
    return { format, tooLarge, rules: harness.rules() };
  });

  expect(seen).toEqual({ format: "canvas", tooLarge: ["limit-exceeded"], rules: ["a: missing-field"] });
});
