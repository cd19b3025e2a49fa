// Carries an edit of the engine's copy over to the host's own nodes and edges, which hold more than JSON can.
import { type CanvasEdge, type CanvasNode, type Describe, descriptionOf } from "../canvas.js";
import { EditError } from "../errors.js";
import { isSameJson } from "./findings.js";
import type { EditedFlow } from "./types.js";

type Fields = Record<string, unknown>;

export interface OwnFlow<Node, Edge> {
  nodes: readonly Node[];
  edges: readonly Edge[];
}

/** The engine's copy, whose lists are in the order of the host's. */
export interface PlainFlow {
  nodes: Fields[];
  edges: Fields[];
}

/** Only what differs between `before` and `after` is made anew. */
export function writeBack<Node extends CanvasNode, Edge extends CanvasEdge>(
  own: OwnFlow<Node, Edge>,
  [before, after]: [PlainFlow, PlainFlow],
  describe: Describe<Node> | undefined,
): EditedFlow<Node, Edge> {
  const node = (mine: Node, old: Fields, edited: Fields) => {
    if (isSameJson(old.flowvet, edited.flowvet) || !describe?.(mine)) return merged(mine, old, edited) as Node;
    const changed = merged(mine, old, { ...edited, flowvet: old.flowvet }) as Node;
    if (isSameJson(descriptionOf(changed, describe), edited.flowvet)) return changed;
    throw new EditError(`That would change what describe says of the node ${JSON.stringify(mine.id)}.`);
  };
  return {
    nodes: mergedList(own.nodes, before.nodes, after.nodes, node),
    edges: mergedList(own.edges, before.edges, after.edges, (...versions) => merged(...versions) as Edge),
  };
}

function mergedList<Item>(
  own: readonly Item[],
  before: Fields[],
  after: Fields[],
  merge: (own: Item, before: Fields, after: Fields) => Item,
): Item[] {
  const places = new Map(before.map(({ id }, at) => [id, at]));
  const items = after.map((edited, at) => {
    // An unknown id belongs to a new item. If the list's length has not changed, it belongs to a renamed one.
    const isAtPlace = before[at]?.id === edited.id || (before.length === after.length && !places.has(edited.id));
    const place = isAtPlace ? at : (places.get(edited.id) ?? -1);
    const [mine, old] = [own[place], before[place]];
    return mine && old ? merge(mine, old, edited) : (edited as Item);
  });
  return items.length === own.length && items.every((item, at) => item === own[at]) ? (own as Item[]) : items;
}

function merged(own: unknown, before: unknown, after: unknown): unknown {
  if (isSameJson(before, after)) return own;
  if (Array.isArray(own) && Array.isArray(before) && Array.isArray(after)) {
    return after.map((item, at) => merged(own[at], before[at], item));
  }
  if (!isFields(own) || "toJSON" in own || !isFields(before) || !isFields(after)) return after;
  const added = Object.keys(after).filter((key) => !Object.hasOwn(before, key));
  const fields = new Map<string, unknown>();
  for (const [key, mine] of Object.entries(own)) {
    if (!Object.hasOwn(before, key)) fields.set(key, mine);
    else if (Object.hasOwn(after, key)) fields.set(key, merged(mine, before[key], after[key]));
    else {
      const respelt = added.findIndex((other) => isSameJson(before[key], after[other]));
      for (const other of respelt < 0 ? [] : added.splice(respelt, 1)) fields.set(other, mine);
    }
  }
  for (const key of added) fields.set(key, after[key]);
  return Object.setPrototypeOf(Object.fromEntries(fields), Object.getPrototypeOf(own));
}

function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
