// A component that uses the hook as carelessly as a host may. Node renders it too, as a server would.
import { useFlowvet } from "flowvet/react";
import { createElement } from "react";

export const canvas = {
  kinds: {
    form: { role: "start" },
    llm: { data: { required: ["prompt"] }, prompts: ["prompt"], output: { properties: { text: { type: "string" } } } },
    note: { role: "note" },
  },
};

export const llm = (id, prompt) => ({ id, type: "llm", position: { x: 0, y: 0 }, data: { prompt } });
export const edge = (source, target) => ({ id: `${source}-${target}`, source, target });

/** `b` and `c` each have one issue. */
export const firstFlow = () => ({
  nodes: [
    { id: "start", type: "form", position: { x: 0, y: 0 }, data: {} },
    llm("a", "Hello"),
    llm("b", "{{ nowhere.text }}"),
    llm("c", "{{ a.nothing }}"),
  ],
  edges: [edge("start", "a"), edge("a", "b"), edge("b", "c")],
});

export function Studio({ nodes, edges, options = {}, onRender }) {
  const { environment = { canvas }, config, describe, describeDeps = [], wasm } = options;
  // Everything is a new object on every render.
  const result = useFlowvet([...nodes], [...edges], {
    environment: structuredClone(environment),
    config: structuredClone(config),
    describe: (node) => describe?.(node),
    describeDeps: [...describeDeps],
    wasm: wasm && new URL(wasm, location.href),
  });
  onRender?.(result);
  return createElement("output", null, result.report ? `${result.report.issues.length} issues` : "unchecked");
}
