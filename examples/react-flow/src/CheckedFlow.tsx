// All that joins this studio to flowvet.
import { type Edge, type Node, ReactFlow, type ReactFlowProps } from "@xyflow/react";
import type { Describe } from "flowvet/canvas";
import { type Flowvet, useFlowvet } from "flowvet/canvas/react";
import { createContext, useContext } from "react";
import { canvas } from "./kinds";

// A form's inputs are the words that its author types into it.
export const describe: Describe<Node> = ({ type, data }) =>
  type === "form" ? { inputs: Object.fromEntries(words(data.fields).map((name) => [name, { type: "string" }])) } : null;
const words = (text: unknown) => String(text ?? "").match(/\w+/g) ?? [];

const Checks = createContext<Flowvet<Node, Edge> | null>(null);
export const useChecks = () => useContext(Checks);

export function CheckedFlow(props: ReactFlowProps) {
  const checks = useFlowvet(props.nodes ?? [], props.edges ?? [], { environment: { canvas }, describe });
  return (
    <Checks.Provider value={checks}>
      <ReactFlow {...props} isValidConnection={checks.isValidConnection} />
    </Checks.Provider>
  );
}
