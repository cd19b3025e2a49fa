// The worst shapes that are within the limits, each at any scale: 1 is its full size.

/** @typedef {{ workflow: unknown, environment?: object, config?: object }} Hostile */

const PROMPT_BYTES = 16 << 20;

/** @type {<Item>(count: number, item: (i: number) => Item) => Item[]} */
const times = (count, item) => Array.from({ length: count }, (_, i) => item(i));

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
  "a prompt of 16 MiB": (scale) => ({ workflow: prompted("Write about {topic} at length. ", scale) }),
  "the same, all faults": (scale) => ({ workflow: prompted("{topc} {} ", scale) }),
  "8 MiB under the pattern `^(a+)+$`": (scale) => ({
    workflow: prompted("a", scale / 2),
    config: forbidding("^(a+)+$"),
  }),
  "1 MiB under `(a?){990}b`": (scale) => ({ workflow: prompted("a", scale / 16), config: forbidding("(a?){990}b") }),
};
