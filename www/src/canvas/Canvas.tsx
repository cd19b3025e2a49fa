import { Background, Controls, MiniMap, Panel, ReactFlow } from "@xyflow/react";
import { memo, useMemo } from "react";
import { ConnectionAdvice, DropAdvice } from "./Advice";
import { ReachContext, usePicked } from "./context";
import type { StepNode, WireEdge } from "./elements";
import { keysFor } from "./keys";
import { StepCard } from "./StepCard";
import { StickyNotes } from "./StickyNotes";
import { boxAt, type Scene } from "./scene";
import { useHandlers } from "./useHandlers";
import type { Interaction } from "./useInteraction";
import { Wire } from "./Wire";

const NODE_TYPES = { step: StepCard };
const EDGE_TYPES = { wire: Wire };
const FIT_ALL = { padding: "28px", maxZoom: 1 } as const;
/** Of a workflow with more steps, only those in view are drawn. */
const MOST_STEPS_DRAWN_WHOLE = 60;
const HELD = { zIndex: 1003, className: "held" };

const descriptionOf = (isOrdered: boolean) => ({
  "node.a11yDescription.keyboardDisabled": keysFor(isOrdered)
    .map(({ keys, does }) => `${keys}: ${does}.`)
    .join(" "),
  "edge.a11yDescription.default": "Delete removes it.",
});

interface CanvasProps {
  scene: Scene;
  nodes: StepNode[];
  wires: WireEdge[];
  interaction: Interaction;
  isReadable: boolean;
}

export function Canvas({ scene, nodes, wires, interaction, isReadable }: CanvasProps) {
  const { carrying, connecting, drag, selected, selectedWire } = interaction;
  const shownNodes = useMemo(
    () => changing(nodes, selected?.id, { domAttributes: { "aria-current": true } }),
    [nodes, selected?.id],
  );
  const heldNodes = useMemo(
    () => changing(shownNodes, drag.held?.id, { ...HELD, ...drag.held }),
    [shownNodes, drag.held],
  );
  const way = usePicked(({ selection }) => selection.cause?.way);
  const shownWires = useMemo(
    () => changing(markingWay(wires, scene, way), selectedWire?.id, { selected: true }),
    [wires, scene, way, selectedWire],
  );
  const descriptions = useMemo(() => descriptionOf(scene.isOrdered), [scene.isOrdered]);
  const handlers = useHandlers(scene, interaction);

  return (
    <ReachContext value={connecting.reach}>
      <ReactFlow
        {...handlers}
        nodes={heldNodes}
        edges={shownWires}
        nodeTypes={NODE_TYPES}
        edgeTypes={EDGE_TYPES}
        nodesDraggable={isReadable}
        nodesConnectable={isReadable && !scene.isOrdered}
        nodeDragThreshold={3}
        // Selection and keys are the studio's own, and an edge may end anywhere on a card.
        elementsSelectable={false}
        disableKeyboardA11y
        deleteKeyCode={null}
        selectionKeyCode={null}
        panActivationKeyCode={null}
        connectOnClick={false}
        connectionRadius={0}
        ariaLabelConfig={descriptions}
        defaultMarkerColor={null}
        zoomOnDoubleClick={false}
        minZoom={0.1}
        onlyRenderVisibleElements={nodes.length > MOST_STEPS_DRAWN_WHOLE}
      >
        <Furniture isEmpty={nodes.length === 0} isReadable={isReadable} />
        <StickyNotes notes={scene.notes} />
        {connecting.reach && <ConnectionAdvice reach={connecting.reach} aim={connecting.aim} />}
        {carrying.hover && <DropAdvice hover={carrying.hover} isByKeys={!drag.held && !!carrying.hover.cargo.box} />}
      </ReactFlow>
    </ReachContext>
  );
}

const Furniture = memo(function Furniture({ isEmpty, isReadable }: { isEmpty: boolean; isReadable: boolean }) {
  return (
    <>
      <Background gap={20} size={1.5} />
      <Controls showInteractive={false} fitViewOptions={FIT_ALL} />
      {!isEmpty && (
        <MiniMap pannable zoomable width={112} height={84} maskStrokeWidth={1.5} ariaLabel="Map of the workflow" />
      )}
      {isEmpty && isReadable && <p className="empty-canvas">Drag a step in from the left, or click one there.</p>}
      {!isReadable && (
        <Panel position="top-center" className="stale-notice">
          The source cannot be read{isEmpty ? ", so there is nothing to draw." : ". This is its last readable state."}
        </Panel>
      )}
    </>
  );
});

function changing<Element extends { id: string }>(all: Element[], id: string | undefined, changes: Partial<Element>) {
  return id === undefined ? all : all.map((element) => (element.id === id ? { ...element, ...changes } : element));
}

function markingWay(wires: WireEdge[], scene: Scene, way: string[][] | undefined): WireEdge[] {
  if (!way?.length) return wires;
  const ids = way.map((path) => boxAt(scene, path)?.id);
  const legs = new Set(ids.slice(1).map((to, place) => `${ids[place]}/${to}`));
  return wires.map((wire) => (legs.has(`${wire.source}/${wire.target}`) ? { ...wire, className: "cause-wire" } : wire));
}
