// The studio's own node types.
import { Handle, type NodeProps, type NodeTypes, Position, useNodeId, useNodesData, useReactFlow } from "@xyflow/react";
import { EditError } from "flowvet/canvas";
import { type ReactNode, useEffect, useRef } from "react";
import { useEdit } from "./editing";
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
        {title} <Name id={node.id} />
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

/** Enter renames the node, with its edges and every reference to it. */
function Name({ id }: { id: string }) {
  const edit = useEdit();
  const rename = (input: HTMLInputElement) => {
    try {
      edit(({ rename }) => rename(id, input.value));
    } catch (error) {
      if (!(error instanceof EditError)) throw error;
      input.setCustomValidity(error.message);
      input.reportValidity();
    }
  };
  return (
    <input
      className="nodrag"
      aria-label="name"
      spellCheck={false}
      defaultValue={id}
      onChange={({ target }) => target.setCustomValidity("")}
      onKeyDown={({ key, currentTarget }) => key === "Enter" && rename(currentTarget)}
    />
  );
}

function Field({ name, rows = 1 }: { name: string; rows?: number }) {
  const id = useNodeId() ?? "";
  const { updateNodeData } = useReactFlow();
  const text = String(useNodesData(id)?.data[name] ?? "");
  // Uncontrolled, since what is typed comes back a moment later, which would move the caret.
  const area = useRef<HTMLTextAreaElement>(null);
  useEffect(() => {
    if (area.current && area.current !== document.activeElement) area.current.value = text;
  }, [text]);
  return (
    <label>
      {name}
      <textarea
        className="nodrag"
        rows={rows}
        spellCheck={false}
        ref={area}
        onChange={({ target }) => updateNodeData(id, { [name]: target.value })}
      />
    </label>
  );
}
