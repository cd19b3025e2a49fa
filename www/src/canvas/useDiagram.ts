import { type OnEdgesChange, type OnNodesChange, useNodesState, useReactFlow } from "@xyflow/react";
import type { Outline } from "flowvet";
import { useCallback, useMemo, useState } from "react";
import type { Draft } from "../draft/draft";
import { stepKey } from "../step-key";
import { nodesOf, type StepNode, type WireEdge, wiresOf } from "./elements";
import { layOut } from "./layout";

export const FIT_ALL = { padding: { x: "40px", top: "32px", bottom: "56px" }, maxZoom: 1 } as const;

export interface Diagram {
  nodes: StepNode[];
  wires: WireEdge[];
  /** Edges can be drawn and removed. Not so for blocks, which run in the order of the file. */
  isWirable: boolean;
  /** The `stepKey` of the selected step. */
  selectedStep: string | undefined;
  onNodesChange: OnNodesChange<StepNode>;
  onWiresChange: OnEdgesChange<WireEdge>;
  connect: (fromNode: string, toNode: string) => void;
  selectStep: (path: string[]) => void;
  tidy: () => void;
}

/**
 * Positions and selection belong to the canvas alone, so moving a step never reaches the engine. Edges are the
 * other way round: they are always the engine's, and a change to one is an edit of the workflow.
 */
export function useDiagram(draft: Draft, outline: Outline): Diagram {
  const flow = useReactFlow<StepNode, WireEdge>();
  const [layout, setLayout] = useState(() => layOut(outline));
  const [initialNodes] = useState(() => nodesOf(outline, layout));
  const [nodes, setNodes, onNodesChange] = useNodesState(initialNodes);
  const [selectedWires, setSelectedWires] = useState<string[]>([]);

  const unselectedWires = useMemo(() => wiresOf(outline, layout), [outline, layout]);
  const wires = useMemo(
    () => unselectedWires.map((wire) => (selectedWires.includes(wire.id) ? { ...wire, selected: true } : wire)),
    [unselectedWires, selectedWires],
  );

  const pathOf = useCallback((node: string) => outline.steps[Number(node)]?.path ?? [], [outline]);
  const connect = useCallback(
    (from: string, to: string) => draft.edit({ op: "connect", from: pathOf(from), to: pathOf(to) }),
    [draft, pathOf],
  );

  const onWiresChange: OnEdgesChange<WireEdge> = useCallback(
    (changes) => {
      setSelectedWires(changes.applyTo(wires).flatMap((wire) => (wire.selected ? [wire.id] : [])));
      for (const { id } of changes.getByType("remove")) {
        const wire = wires.find((candidate) => candidate.id === id);
        if (wire) draft.edit({ op: "disconnect", from: pathOf(wire.source), to: pathOf(wire.target) });
      }
    },
    [draft, pathOf, wires],
  );

  const selectStep = useCallback(
    (path: string[]) => {
      const isChosen = (node: StepNode) => stepKey(node.data.step.path) === stepKey(path);
      setNodes((current) => current.map((node) => ({ ...node, selected: isChosen(node) })));
      setSelectedWires([]);
      const chosen = flow.getNodes().filter(isChosen);
      if (chosen.length > 0)
        void flow.fitView({ nodes: chosen, maxZoom: Math.max(flow.getZoom(), 0.8), duration: 250 });
    },
    [flow, setNodes],
  );

  function tidy() {
    const fresh = layOut(outline);
    setLayout(fresh);
    setNodes(nodesOf(outline, fresh));
    void flow.fitView(FIT_ALL);
  }

  const selectedNode = nodes.find((node) => node.selected);
  const selectedStep = selectedNode && stepKey(selectedNode.data.step.path);
  const isWirable = outline.format !== "blocks";
  return { nodes, wires, isWirable, selectedStep, onNodesChange, onWiresChange, connect, selectStep, tidy };
}
