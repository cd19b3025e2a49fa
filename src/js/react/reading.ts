// What the engine would read of a render's nodes, edges and options, with all that is unchanged reused.
import { type Options, optionTexts } from "../arguments.js";
import {
  type CanvasEdge,
  type CanvasFlow,
  type CanvasNode,
  checkedFlow,
  type Describe,
  descriptionOf,
} from "../canvas.js";
import { stringifyJson } from "../exact-json.js";
import type { Json } from "../generated/types.js";
import { fieldsOf, toJson, whileReading } from "../json.js";
import { plainData } from "../plain-data.js";
import { Snapshot } from "../snapshot.js";
import type { FlowvetOptions } from "./types.js";

/** A value of the host's, as JSON. Two are equal if their texts are. */
interface Copy {
  snapshot: Snapshot;
  json: Json | undefined;
  text: string | undefined;
}

/** The environment or the config, which unlike `data` is refused if JSON cannot hold it. */
interface Setting {
  snapshot: Snapshot;
  /** Options with this one key, as JSON. */
  text: string;
}

interface NodeReading {
  id: string;
  node: CanvasNode;
  data: Copy;
  /** The node's own `flowvet` key. */
  own: Copy;
  /** All that the engine is told of the node, as JSON text. */
  text: string;
  /** What `describe` threw. It is kept, so that the next render does not throw it anew. */
  failure?: { thrown: unknown };
}

export interface EdgeReading {
  /** The edge's own, or one that is made up, since the engine knows a moved edge by it. */
  id: string;
  edge: CanvasEdge;
  ends: string;
  text: string;
}

export interface Reading {
  nodes: NodeReading[];
  edges: EdgeReading[];
  environment: Setting;
  config: Setting;
  describeDeps: readonly unknown[];
}

/** Throws a `TypeError` for what is no flow, and for options that are not plain data. */
export function read<Node extends CanvasNode>(
  flow: CanvasFlow<Node>,
  given: FlowvetOptions<Node> | undefined,
  before: Reading | undefined,
): Reading {
  const options = fieldsOf(given, ["environment", "config", "describe", "describeDeps"], "The options");
  const { nodes, edges } = checkedFlow(flow, options.describe);
  const deps = options.describeDeps ?? [];
  if (!Array.isArray(deps)) throw new TypeError("The option describeDeps must be a list.");
  const environment = readSetting("environment", options, before?.environment);
  const describeDeps = [!options.describe, environment.text, ...whileReading("The options", () => [...deps])];
  const known = before && areSame(before.describeDeps, describeDeps, Object.is) ? before.nodes : [];
  let byId: Map<string, NodeReading> | undefined;
  const earlier = (id: string, index: number) => {
    if (known[index]?.id === id) return known[index];
    byId ??= new Map(known.map((reading) => [reading.id, reading]));
    return byId.get(id);
  };
  return {
    ...whileReading("The flow", () => ({
      nodes: nodes.map((node, index) => readNode(node, options.describe, earlier(node.id, index))),
      edges: edges.map((edge, index) => readEdge(edge, before?.edges[index])),
    })),
    environment,
    config: readSetting("config", options, before?.config),
    describeDeps,
  };
}

export function isSameReading(a: Reading, b: Reading): boolean {
  return (
    a.environment.text === b.environment.text &&
    a.config.text === b.config.text &&
    areSame(a.nodes, b.nodes, (x, y) => x.text === y.text && x.failure === y.failure) &&
    areSame(a.edges, b.edges, (x, y) => x.text === y.text)
  );
}

function readNode<Node extends CanvasNode>(
  given: Node,
  describe: Describe<Node> | undefined,
  before: NodeReading | undefined,
): NodeReading {
  const node = { id: given.id, type: given.type, parentId: given.parentId, parentNode: given.parentNode };
  const data = copy(given.data, before?.data);
  const own = copy(given.flowvet, before?.own);
  if (before && isSamePlace(before.node, node) && before.data.text === data.text && before.own.text === own.text) {
    return before.data === data && before.own === own ? before : { ...before, data, own };
  }
  try {
    const flowvet = descriptionOf(given, describe);
    return { id: node.id, node, data, own, text: toJson({ ...node, data: data.json, flowvet }, "Each node") };
  } catch (thrown) {
    return { id: node.id, node, data, own, text: "", failure: { thrown } };
  }
}

function isSamePlace(a: CanvasNode, b: CanvasNode): boolean {
  return a.type === b.type && a.parentId === b.parentId && a.parentNode === b.parentNode;
}

function readEdge(given: CanvasEdge, before: EdgeReading | undefined): EdgeReading {
  const { id: ownId, source, target, sourceHandle, targetHandle } = given;
  const old = before?.edge;
  const isSame = old && old.id === ownId && old.source === source && old.target === target;
  if (isSame && old.sourceHandle === sourceHandle && old.targetHandle === targetHandle) return before;
  const edge = { id: ownId, source, target, sourceHandle, targetHandle };
  const ends = endsOf(edge);
  const id = typeof ownId === "string" ? ownId : ends;
  return { id, edge, ends, text: JSON.stringify({ ...edge, id }) };
}

/** The same for two edges between the same handles. */
export function endsOf({ source, sourceHandle, target, targetHandle }: CanvasEdge): string {
  return stringifyJson([source, sourceHandle || null, target, targetHandle || null]);
}

function readSetting(key: "environment" | "config", options: Options, before: Setting | undefined): Setting {
  const setting = options[key];
  if (before?.snapshot.matches(setting)) return before;
  const { environment, rest } = optionTexts({ [key]: setting ?? {} });
  return { snapshot: new Snapshot(setting), text: environment ?? rest };
}

function copy(original: unknown, before: Copy | undefined): Copy {
  if (before?.snapshot.matches(original)) return before;
  const json = plainData(original);
  return { snapshot: new Snapshot(original), json, text: JSON.stringify(json) };
}

function areSame<Item>(a: readonly Item[], b: readonly Item[], isSame: (a: Item, b: Item) => boolean): boolean {
  return a.length === b.length && a.every((item, index) => isSame(item, b[index] as Item));
}
