import { Background, Controls, type OnConnectEnd, Panel, ReactFlow } from "@xyflow/react";
import { StepCard } from "./StepCard";
import { type Diagram, FIT_ALL } from "./useDiagram";
import { Wire } from "./Wire";

const NODE_TYPES = { step: StepCard };
const EDGE_TYPES = { wire: Wire };
const DELETE_KEYS = ["Delete", "Backspace"];
/** A workflow of more steps is unreadable when shown whole, so it opens on its first few. */
const MOST_STEPS_SHOWN_WHOLE = 60;
const FIRST_STEPS = 8;

export function Canvas({ diagram }: { diagram: Diagram }) {
  // A whole card is an easier target than its handle.
  const connectToCard: OnConnectEnd = (event, { isValid, fromNode, fromHandle }) => {
    const card = cardUnder(event);
    if (isValid || !fromNode || card === undefined || card === fromNode.id || card === fromNode.parentId) return;
    if (fromHandle?.type === "source") diagram.connect(fromNode.id, card);
    else diagram.connect(card, fromNode.id);
  };

  if (diagram.nodes.length === 0) {
    return <p className="empty-canvas">There are no steps to draw. The problem list says why.</p>;
  }
  const isLarge = diagram.nodes.length > MOST_STEPS_SHOWN_WHOLE;
  return (
    <ReactFlow
      nodes={diagram.nodes}
      edges={diagram.wires}
      nodeTypes={NODE_TYPES}
      edgeTypes={EDGE_TYPES}
      onNodesChange={diagram.onNodesChange}
      onEdgesChange={diagram.onWiresChange}
      onConnect={({ source, target }) => diagram.connect(source, target)}
      onConnectEnd={connectToCard}
      nodesConnectable={diagram.isWirable}
      deleteKeyCode={DELETE_KEYS}
      defaultMarkerColor={null}
      forceColorMode="light"
      minZoom={0.1}
      fitView
      fitViewOptions={isLarge ? { ...FIT_ALL, nodes: diagram.nodes.slice(0, FIRST_STEPS) } : FIT_ALL}
      onlyRenderVisibleElements={isLarge}
    >
      <Background gap={20} size={1.5} />
      <Controls showInteractive={false} fitViewOptions={FIT_ALL} />
      <Panel position="top-left">
        <button type="button" onClick={diagram.tidy}>
          Tidy up
        </button>
      </Panel>
      <Panel position="bottom-center" className="hint">
        {diagram.isWirable
          ? "Drag from a step's lower dot to a step that should wait for it. Click an edge to remove it."
          : "Blocks run in the order in which the file lists them."}
      </Panel>
    </ReactFlow>
  );
}

function cardUnder(event: MouseEvent | TouchEvent): string | undefined {
  const pointer = "changedTouches" in event ? event.changedTouches[0] : event;
  const element = pointer && document.elementFromPoint(pointer.clientX, pointer.clientY);
  return element?.closest<HTMLElement>(".react-flow__node")?.dataset.id;
}
