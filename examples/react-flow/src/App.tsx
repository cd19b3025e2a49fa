import { addEdge, Background, Controls, reconnectEdge, useEdgesState, useNodesState } from "@xyflow/react";
import { CheckedFlow } from "./CheckedFlow";
import { firstEdges, firstNodes } from "./first-flow";
import { nodeTypes } from "./nodes";
import { Refusal, Status } from "./Verdicts";

export function App() {
  const [nodes, , onNodesChange] = useNodesState(firstNodes);
  const [edges, setEdges, onEdgesChange] = useEdgesState(firstEdges);
  return (
    <CheckedFlow
      nodes={nodes}
      edges={edges}
      nodeTypes={nodeTypes}
      onNodesChange={onNodesChange}
      onEdgesChange={onEdgesChange}
      onConnect={(connection) => setEdges((edges) => addEdge(connection, edges))}
      onReconnect={(edge, connection) => setEdges((edges) => reconnectEdge(edge, connection, edges))}
      fitView
    >
      <Background />
      <Controls showInteractive={false} />
      <Status />
      <Refusal />
    </CheckedFlow>
  );
}
