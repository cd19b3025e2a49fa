// A valid canvas of any size, the same on every run, and the environment that declares its kinds.

const text = { properties: { text: { type: "string" } } };

/** @type {import("flowvet").Environment} */
export const environment = {
  canvas: {
    kinds: {
      form: { role: "start", inputs: "fields" },
      llm: { data: { required: ["prompt"] }, prompts: "prompt", output: text },
      model: {},
      agent: { prompts: "prompt", output: text, handles: { in: { in: {}, model: { attach: true, required: true } } } },
      if: { role: "router", templates: "test", handles: { out: { yes: {}, no: {}, again: { back: true } } } },
      merge: { merges: true, templates: "values", output: text },
      each: { role: "container", locals: { item: true } },
      reply: { role: "end", templates: "text" },
    },
  },
};

/**
 * Sections of ten nodes, as people draw them: an agent with its model, a retry, two branches that join, a container.
 * @param {number} count
 */
export function canvas(count) {
  /** @type {({ id: string, type: string } & Record<string, unknown>)[]} */
  const nodes = [];
  /** @type {Record<string, string>[]} */
  const edges = [];
  /** @type {(id: string, type: string, data: object, more?: object) => void} */
  const node = (id, type, data, more) => {
    nodes.push({ id, type, position: { x: nodes.length * 40, y: 0 }, data: { label: `The ${id}`, ...data }, ...more });
  };
  /** @type {(source: string, target: string, more?: Record<string, string>) => void} */
  const edge = (source, target, more) => {
    edges.push({ id: `e${edges.length}`, source, target, ...more });
  };
  /** @param {string} source */
  const review = (source) => ({ prompt: `Review {{ ${source} }} for the {{ topic }} report, and say what matters.` });
  node("form", "form", { fields: ["topic"] });
  let last = "form";
  for (let k = 0; k < count / 10; k += 1) {
    const id = (/** @type {string} */ name) => `${name}${k}`;
    node(id("plan"), "llm", review(k ? `${last}.text` : "topic"));
    node(id("model"), "model", {});
    node(id("agent"), "agent", review(`${id("plan")}.text`));
    node(id("check"), "if", { test: `{{ ${id("agent")}.text }}` });
    node(id("long"), "llm", review(`${id("agent")}.text`));
    node(id("short"), "llm", review(`${id("plan")}.text`));
    node(id("merge"), "merge", { values: [`{{ ${id("long")}.text }}`, `{{ ${id("short")}.text }}`] });
    node(id("each"), "each", {});
    node(id("inner"), "llm", review("item"), { parentId: id("each") });
    node(id("digest"), "llm", review(`${id("merge")}.text`));
    edge(last, id("plan"));
    edge(id("plan"), id("agent"), { targetHandle: "in" });
    edge(id("model"), id("agent"), { targetHandle: "model" });
    edge(id("agent"), id("check"));
    edge(id("check"), id("plan"), { sourceHandle: "again" });
    edge(id("check"), id("long"), { sourceHandle: "yes" });
    edge(id("check"), id("short"), { sourceHandle: "no" });
    edge(id("long"), id("merge"));
    edge(id("short"), id("merge"));
    edge(id("merge"), id("each"));
    edge(id("each"), id("digest"));
    last = id("digest");
  }
  node("reply", "reply", { text: `{{ ${last}.text }}` });
  edge(last, "reply");
  return { nodes, edges };
}
