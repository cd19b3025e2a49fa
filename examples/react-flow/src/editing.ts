// flowvet works out an edit, and the studio, which owns the nodes and edges, makes it.
import { type Edge, type Node, useReactFlow } from "@xyflow/react";
import type { EditedFlow, Flowvet } from "flowvet/canvas/react";
import { useChecks } from "./CheckedFlow";

export function useEdit() {
  const checks = useChecks();
  const { setNodes, setEdges } = useReactFlow();
  return (edit: (checks: Flowvet<Node, Edge>) => EditedFlow<Node, Edge>) => {
    if (!checks) return;
    const { nodes, edges } = edit(checks);
    setNodes(nodes);
    setEdges(edges);
  };
}
