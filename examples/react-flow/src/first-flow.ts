import type { Edge, Node } from "@xyflow/react";

const PROMPT = "Answer {{ name }} from the documents, or say UNSURE.\n{{ question }}";
const HINT = "Misspell a name in the prompt, rename a node, move an edge, or drag from “no” back to the model.";

export const firstNodes: Node[] = [
  { id: "ask", type: "form", position: { x: 0, y: 0 }, data: { fields: "name, question" } },
  { id: "manuals", type: "library", position: { x: 0, y: 230 }, data: { folder: "manuals/" } },
  { id: "draft", type: "llm", position: { x: 300, y: 60 }, data: { prompt: PROMPT } },
  {
    id: "unsure",
    type: "branch",
    position: { x: 600, y: 60 },
    data: { value: "{{ draft.text }}", contains: "UNSURE" },
  },
  {
    id: "hand_over",
    type: "reply",
    position: { x: 900, y: -80 },
    data: { text: "A person will write to you, {{ name }}." },
  },
  { id: "answer", type: "reply", position: { x: 900, y: 170 }, data: { text: "{{ draft.text }}" } },
  { id: "hint", type: "note", position: { x: 450, y: -80 }, data: { text: HINT } },
];

export const firstEdges: Edge[] = [
  { id: "1", source: "ask", sourceHandle: "next", target: "draft", targetHandle: "run" },
  { id: "2", source: "manuals", sourceHandle: "documents", target: "draft", targetHandle: "documents" },
  { id: "3", source: "draft", sourceHandle: "next", target: "unsure", targetHandle: "run" },
  { id: "4", source: "unsure", sourceHandle: "yes", target: "hand_over", targetHandle: "run" },
  { id: "5", source: "unsure", sourceHandle: "no", target: "answer", targetHandle: "run" },
];
