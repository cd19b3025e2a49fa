// The studio's own node types.
import { Handle, type NodeProps, type NodeTypes, Position, useNodeId, useNodesData, useReactFlow } from "@xyflow/react";
import { type ReactNode, useState } from "react";
import { Issues } from "./Verdicts";

export const nodeTypes: NodeTypes = {
  form: (node) => (
    <Card node={node} title="Form" outputs={["next"]}>
      <Field name="fields" />
    </Card>
  ),
  library: (node) => (
    <Card node={node} title="Library" outputs={["documents"]}>
      <Field name="folder" />
    </Card>
  ),
  llm: (node) => (
    <Card node={node} title="Model" inputs={["run", "documents"]} outputs={["next"]}>
      <Field name="prompt" rows={4} />
    </Card>
  ),
  branch: (node) => (
    <Card node={node} title="If" inputs={["run"]} outputs={["yes", "no"]}>
      <Field name="value" />
      <Field name="contains" />
    </Card>
  ),
  reply: (node) => (
    <Card node={node} title="Reply" inputs={["run"]}>
      <Field name="text" rows={2} />
    </Card>
  ),
  note: ({ data }) => <p className="note">{data.text}</p>,
};

interface CardProps {
  node: NodeProps;
  title: string;
  inputs?: string[];
  outputs?: string[];
  children: ReactNode;
}

function Card({ node, title, inputs = [], outputs = [], children }: CardProps) {
  const port = (type: "source" | "target", position: Position) => (id: string) => (
    <div key={id} className={`port ${id}`}>
      {id}
      <Handle id={id} type={type} position={position} />
    </div>
  );
  return (
    <article className={`card ${node.type}`}>
      <header>
        {title} <code>{node.id}</code>
      </header>
      <div className="ports">
        <div>{inputs.map(port("target", Position.Left))}</div>
        <div>{outputs.map(port("source", Position.Right))}</div>
      </div>
      {children}
      <Issues nodeId={node.id} />
    </article>
  );
}

function Field({ name, rows = 1 }: { name: string; rows?: number }) {
  const id = useNodeId() ?? "";
  const { updateNodeData } = useReactFlow();
  // Uncontrolled, since the node's data comes back a moment later, which would move the caret.
  const [initial] = useState(useNodesData(id)?.data[name]);
  return (
    <label>
      {name}
      <textarea
        className="nodrag"
        rows={rows}
        spellCheck={false}
        defaultValue={String(initial ?? "")}
        onChange={({ target }) => updateNodeData(id, { [name]: target.value })}
      />
    </label>
  );
}
