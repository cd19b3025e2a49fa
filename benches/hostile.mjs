// The worst shapes that are within the limits, each at any scale: 1 is its full size.
import { exportShapes } from "./hostile-exports.mjs";
import { times } from "./measure.mjs";

/** @typedef {{ workflow: unknown, environment?: object, config?: object }} Hostile */

const PROMPT_BYTES = 16 << 20;

/** @type {(nodes: { id: string }[], rest?: object) => object} */
const graph = (nodes, rest) => ({ name: "hostile", nodes, outputs: [nodes.at(-1)?.id], ...rest });

/** @type {(i: number, rest?: object) => { id: string }} */
const link = (i, rest) => ({ id: `s${i}`, goal: "Go on.", depends_on: i ? [`s${i - 1}`] : [], ...rest });

/** @type {(i: number, rest?: object) => object} */
const task = (i, rest) => ({ id: `t${i}`, type: "task", kind: "set", value: 1, out: "v", ...rest });

/** @type {(words: string, scale: number) => object} */
const prompted = (words, scale) =>
  graph([link(0, { goal: words.repeat((PROMPT_BYTES * scale) / words.length) })], { inputs: { topic: "string" } });

/** @type {(pattern: string) => object} */
const forbidding = (pattern) => ({ custom: [{ id: "host/x", summary: "No.", field: "goal", mustNotMatch: pattern }] });

/** @type {(i: number, bound: number) => number} */
const scattered = (i, bound) => ((i * 2654435761) % 4294967296) % bound;

/** @type {Record<string, (scale: number) => Hostile>} */
export const shapes = {
  "a chain of 50,000 steps": (scale) => ({
    workflow: graph(times(50_000 * scale, (i) => link(i, { goal: i ? `Use {s${i - 1}}.` : "Go." }))),
  }),
  "one cycle of 50,000": (scale) => ({
    workflow: graph(times(50_000 * scale, (i) => link(i, { depends_on: [`s${(i + 1) % (50_000 * scale)}`] }))),
  }),
  "50,000 with scattered edges and reads": (scale) => ({
    workflow: graph(
      times(50_000 * scale, (i) => {
        const depends_on = i ? [`s${scattered(i, i)}`, `s${scattered(3 * i + 1, i)}`] : [];
        return link(i, { depends_on, writes: `v${i}`, goal: `Use {v${scattered(7 * i, 50_000 * scale)}}.` });
      }),
    ),
  }),
  "50,000 at 64 levels of bodies": (scale) => {
    let body = times(50_000 * scale, (i) => link(i, { writes: `v${i}`, goal: i ? `Use {v${i >> 1}}.` : "Go." }));
    for (let level = 0; level < 64; level += 1) body = [link(0, { goal: null, kind: "subgraph", body })];
    return { workflow: graph(body) };
  },
  "5,000 unknown names among 5,000": (scale) => ({
    workflow: graph(times(5_000 * scale, (i) => link(i, { writes: `value_${i}`, goal: `Use {valeu_${i}}.` }))),
  }),
  "5,000 unknown tools among 5,000": (scale) => ({
    workflow: graph(times(5_000 * scale, (i) => link(i, { tools: [`fecth_${7919 * i}`] }))),
    environment: { tools: times(5_000 * scale, (i) => ({ name: `fetch_${7919 * i}` })) },
  }),
  "50,000 writers of one variable, at once": (scale) => ({
    workflow: graph(times(50_000 * scale, (i) => link(i, { depends_on: [], writes: "v", goal: "Use {v}." }))),
  }),
  "25,000 writers, each in a branch": (scale) => {
    const nodes = times(25_000 * scale, (i) => {
      const condition = i ? "${v} > 0" : "${inputs.go}";
      return { id: `i${i}`, type: "if", condition, then: [task(i)] };
    });
    return { workflow: { inputs: { go: { type: "boolean" } }, nodes } };
  },
  "50,000 suppressions": (scale) => ({
    workflow: graph(
      times(50_000 * scale, (i) => link(i, { goal: "Use {x}." })),
      { flowvet: { ignore: times(50_000 * scale, (i) => ({ rule: "unknown-variable", step: `s${2 * i}` })) } },
    ),
  }),
  "5,000 recursive `$defs`, each used by a step": (scale) => {
    const count = 5_000 * scale;
    /** @type {(i: number) => object} */
    const next = (i) => ({ $ref: `#/$defs/d${(i + 1) % count}` });
    const fields = times(count, (i) => [`f${i}`, next(i)]);
    const $defs = Object.fromEntries(
      times(count, (i) => [`d${i}`, { anyOf: [{ type: "null" }, { properties: { a: next(i), b: next(2 * i) } }] }]),
    );
    const schema = { $defs, properties: Object.fromEntries(fields) };
    /** @type {(i: number) => object} */
    const call = (i) => ({ id: `t${i}`, type: "tool", tool: "t", out: "v", in: { [`f${i}`]: { a: { b: null } } } });
    const nodes = times(count, (i) => [call(i), task(count + i, { out: "w", value: `\${v.f${i}.a.b.a}` })]).flat();
    return { workflow: { nodes }, environment: { tools: [{ name: "t", inputSchema: schema, outputSchema: schema }] } };
  },
  "20,000 tools, arguments and settings on one step": (scale) => {
    const names = times(20_000 * scale, (i) => `t${i}`);
    /** @type {(value: unknown) => object} */
    const each = (value) => Object.fromEntries(names.map((name) => [name, value]));
    const step = link(0, { kind: "react", tools: names, tool_args: each("x"), tool_settings: each({ root: "." }) });
    const tools = names.map((name) => ({ name, inputSchema: { properties: { [name]: { type: "string" } } } }));
    return { workflow: graph([step]), environment: { tools } };
  },
  "20,000 unknown canvas kinds among 20,000": (scale) => ({
    workflow: { nodes: times(20_000 * scale, (i) => ({ id: `n${i}`, type: `knid_${i}`, data: {} })), edges: [] },
    environment: { canvas: { kinds: Object.fromEntries(times(20_000 * scale, (i) => [`kind_${i}`, {}])) } },
  }),
  "50,000 required handles, each with its edge": (scale) => {
    const ids = times(50_000 * scale, (i) => `h${i}`);
    const handles = Object.fromEntries(ids.map((id) => [id, { required: true }]));
    const nodes = ["a", "b"].map((id) => ({ id, type: id, data: {} }));
    const edges = ids.map((id) => ({ source: "a", target: "b", sourceHandle: id, targetHandle: id }));
    const kinds = { a: { role: "router", handles: { out: handles } }, b: { handles: { in: handles } } };
    return { workflow: { nodes, edges }, environment: { canvas: { kinds } } };
  },
  "a prompt of 16 MiB": (scale) => ({ workflow: prompted("Write about {topic} at length. ", scale) }),
  "the same, all faults": (scale) => ({ workflow: prompted("{topc} {} ", scale) }),
  "8 MiB under the pattern `^(a+)+$`": (scale) => ({
    workflow: prompted("a", scale / 2),
    config: forbidding("^(a+)+$"),
  }),
  "96 KiB under `(a?){990}b`, at the limit": (scale) => ({
    workflow: prompted("a", (scale * 6) / 1024),
    config: forbidding("(a?){990}b"),
  }),
  "1 MiB under `(a?){990}b`": (scale) => ({ workflow: prompted("a", scale / 16), config: forbidding("(a?){990}b") }),
  ...Object.fromEntries(
    Object.entries(exportShapes).map(([name, shape]) => [
      name,
      (/** @type {number} */ scale) => ({ workflow: shape(scale) }),
    ]),
  ),
};
