// What this studio's node types mean. It is plain data, so a server can be given the same.
import type { Canvas } from "flowvet/canvas";

export const canvas: Canvas = {
  kinds: {
    form: { role: "start", handles: { out: { next: { type: "flow" } } } },
    library: {
      data: { required: ["folder"] },
      handles: { in: {}, out: { documents: { type: "documents" } } },
    },
    llm: {
      data: { required: ["prompt"] },
      prompts: ["prompt"],
      output: { properties: { text: { type: "string" }, tokens: { type: "integer" } } },
      handles: {
        in: { run: { type: "flow", required: true }, documents: { type: "documents" } },
        out: { next: { type: "flow" } },
      },
      join: "all",
    },
    branch: {
      role: "router",
      data: { required: ["value", "contains"] },
      templates: ["value"],
      handles: { in: { run: { type: "flow" } }, out: { yes: { type: "flow" }, no: { type: "flow" } } },
    },
    reply: {
      role: "end",
      data: { required: ["text"] },
      templates: ["text"],
      handles: { in: { run: { type: "flow", max: 1 } } },
    },
    note: { role: "note" },
  },
};
