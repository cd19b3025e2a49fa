// The worst shapes of other products' files, each at any scale: 1 is its full size.
import { times } from "./measure.mjs";

const NODES = 20_000;
const TEXT_BYTES = 8 << 20;

/** @type {(words: string, scale: number) => string} */
const long = (words, scale) => words.repeat((TEXT_BYTES * scale) / words.length);

/**
 * A start node `n0`, and then one node after the other.
 * @param {number} count
 * @param {(i: number) => string} template
 */
function dify(count, template) {
  const nodes = times(count + 1, (i) => {
    const variables = [{ variable: "x", value_selector: i > 1 ? [`n${i >> 1}`, "output"] : ["sys", "user_id"] }];
    const own = i ? { type: "template-transform", template: template(i), variables } : { type: "start", variables: [] };
    return { id: `n${i}`, data: { title: `Node ${i}`, ...own } };
  });
  const edges = times(count, (i) => ({ source: `n${i}`, sourceHandle: "source", target: `n${i + 1}` }));
  return { kind: "app", version: "0.4.0", app: { name: "a", mode: "workflow" }, workflow: { graph: { nodes, edges } } };
}

/**
 * @param {number} count
 * @param {(i: number) => [type: string, parameters: object]} node
 * @param {(i: number) => number[][]} targets for each output
 */
function n8n(count, node, targets = (i) => [[i + 1]]) {
  const nodes = times(count + 1, (i) => {
    const [type, parameters] = i ? node(i) : ["manualTrigger", {}];
    return { name: `N${i}`, type: `n8n-nodes-base.${type}`, typeVersion: 2, position: [i, 0], parameters };
  });
  const connections = times(count, (i) => {
    const main = targets(i).map((all) =>
      all.map((to) => ({ node: `N${Math.min(to, count)}`, type: "main", index: 0 })),
    );
    return [`N${i}`, { main }];
  });
  return { nodes, connections: Object.fromEntries(connections) };
}

/** @type {(url: string) => [string, object]} */
const request = (url) => ["httpRequest", { url }];

/**
 * @param {number} count
 * @param {(i: number) => string} message
 */
function flowise(count, message) {
  const nameOf = (/** @type {number} */ i) => (i ? "directReplyAgentflow" : "startAgentflow");
  const idOf = (/** @type {number} */ i) => `${nameOf(i)}_${i}`;
  const outputOf = (/** @type {number} */ i) => `${idOf(i)}-output-${nameOf(i)}`;
  const nodes = times(count + 1, (i) => ({
    id: idOf(i),
    type: "agentFlow",
    data: {
      id: idOf(i),
      name: nameOf(i),
      category: "Agent Flows",
      inputParams: i ? [{ name: "directReplyMessage", type: "string", acceptVariable: true }] : [],
      inputAnchors: [],
      inputs: i ? { directReplyMessage: message(i) } : { startInputType: "chatInput" },
      outputAnchors: [{ id: outputOf(i), name: nameOf(i) }],
    },
  }));
  const edges = times(count, (i) => {
    return { source: idOf(i), sourceHandle: outputOf(i), target: idOf(i + 1), targetHandle: idOf(i + 1) };
  });
  return { nodes, edges };
}

/**
 * @param {number} count
 * @param {string} prompt
 */
function langflow(count, prompt) {
  const template = {
    _type: "Component",
    template: { name: "template", type: "prompt", value: prompt, show: true },
    x: { name: "x", type: "str", value: "tea", show: true, input_types: ["Message"] },
  };
  const node = { display_name: "Prompt", template, outputs: [{ name: "prompt", types: ["Message"] }] };
  const nodes = times(count, (i) => ({
    id: `P-${i}`,
    type: "genericNode",
    data: { id: `P-${i}`, type: "Prompt", node },
  }));
  const edges = times(count - 1, (i) => {
    const sourceHandle = { dataType: "Prompt", id: `P-${i}`, name: "prompt", output_types: ["Message"] };
    const targetHandle = { fieldName: "x", id: `P-${i + 1}`, inputTypes: ["Message"], type: "str" };
    return { source: `P-${i}`, target: `P-${i + 1}`, data: { sourceHandle, targetHandle } };
  });
  return { name: "a", last_tested_version: "1.6.0", data: { nodes, edges } };
}

/** @type {Record<string, (scale: number) => object>} */
export const exportShapes = {
  "Dify: a chain of 20,000": (scale) => dify(NODES * scale, () => "{{ x }}"),
  "Dify: a chain of 70,000": (scale) => dify(70_000 * scale, () => "{{ x }}"),
  "Dify: 8 MiB of Jinja": (scale) => dify(1, () => long("{% if x %}{{ x | trim }}{% endif %} ", scale)),
  "Dify: 8 MiB of open blocks": (scale) => dify(1, () => long("{% for a in x %}{{ a }}{{#n0.", scale)),
  "n8n: a chain of 20,000": (scale) => n8n(NODES * scale, (i) => request(`={{ $('N${i >> 1}').item.json.a }}`)),
  "n8n: a chain of 70,000": (scale) => n8n(70_000 * scale, () => request("={{ $json.a }}")),
  "n8n: 20,000 with branches that meet": (scale) =>
    n8n(
      NODES * scale,
      (i) => (i % 3 === 1 ? ["if", {}] : request(`={{ $('N${i >> 1}').item.json.a }}{{ $json.b }}`)),
      (i) => (i % 3 === 1 ? [[i + 1], [i + 2]] : [[i % 3 ? i + 2 : i + 1]]),
    ),
  "n8n: 8 MiB of expressions": (scale) => n8n(1, () => request(`=${long("{{ $('N0').item.json.a }} ", scale)}`)),
  "n8n: 8 MiB of open template literals": (scale) => n8n(1, () => ["code", { jsCode: long("`${ $('N0') / (", scale) }]),
  "n8n: 8 MiB of open expressions": (scale) => n8n(1, () => request(`=${long("{{ $json[' ", scale)}`)),
  "Flowise: a chain of 20,000": (scale) => flowise(NODES * scale, (i) => `{{ directReplyAgentflow_${i >> 1} }}`),
  "Flowise: 8 MiB of HTML": (scale) => flowise(1, () => long('<p><span data-id="a">{{ question }}</span></p>', scale)),
  "Flowise: 8 MiB of open tags and braces": (scale) => flowise(1, () => long('<p a="{{ &', scale)),
  "Langflow: a chain of 20,000": (scale) => langflow(NODES * scale, "On {x}."),
  "Langflow: a prompt of 8 MiB": (scale) => langflow(1, long("On {x} and {{x}}. ", scale)),
  "Langflow: 8 MiB of open braces": (scale) => langflow(1, long("{x[ {", scale)),
};
