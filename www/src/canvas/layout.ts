import { type EdgeLabel, Graph, type GraphLabel, layout as layOutGraph, type NodeLabel } from "@dagrejs/dagre";
import type { Dimensions, Rect, XYPosition } from "@xyflow/react";
import type { Outline, OutlineEdge } from "flowvet";

const CARD: Dimensions = { width: 232, height: 78 };
/** The room between a container's border and its body. The top holds the container's own heading. */
const BODY_MARGIN = { top: 76, side: 24, bottom: 24 };
const GAP = { between: 36, below: 58 };
/** Dagre takes seconds past this many steps in one scope, and then overflows the stack. */
const MOST_STEPS_FOR_DAGRE = 1500;

export interface Layout {
  /** By index in the outline's steps, each relative to its container. */
  boxes: Rect[];
  /** By `pairKey`: the line of an edge that must go around other steps, relative to where it starts. */
  detours: Map<string, XYPosition[]>;
}

interface Scope {
  boxes: Map<number, Rect>;
  edges: OutlineEdge[];
}

export function pairKey({ from, to }: OutlineEdge): string {
  return `${from}-${to}`;
}

/** Lays out each body on its own, top to bottom, and then treats its container as one large step. */
export function layOut(outline: Outline): Layout {
  const layout: Layout = { boxes: outline.steps.map(() => ({ x: 0, y: 0, ...CARD })), detours: new Map() };
  // Containers come before their steps, so the last scope has nothing inside it still to be sized.
  const innermostFirst = [...scopesOf(outline, layout.boxes)].sort(([a], [b]) => (b ?? -1) - (a ?? -1));
  for (const [owner, scope] of innermostFirst) {
    const size =
      scope.boxes.size > MOST_STEPS_FOR_DAGRE ? arrangeInGrid(scope) : arrangeInLayers(scope, layout.detours);
    const container = owner === null ? undefined : layout.boxes[owner];
    if (container) wrap(container, scope, size);
  }
  return layout;
}

function scopesOf({ steps, edges }: Outline, boxes: Rect[]): Map<number | null, Scope> {
  const scopes = new Map<number | null, Scope>();
  const ownerOf = (index: number) => steps[index]?.parent ?? null;
  boxes.forEach((box, index) => {
    const scope: Scope = scopes.get(ownerOf(index)) ?? { boxes: new Map(), edges: [] };
    scopes.set(ownerOf(index), scope);
    scope.boxes.set(index, box);
  });
  for (const edge of edges) {
    if (edge.from !== edge.to && ownerOf(edge.from) === ownerOf(edge.to))
      scopes.get(ownerOf(edge.from))?.edges.push(edge);
  }
  return scopes;
}

function arrangeInLayers(scope: Scope, detours: Layout["detours"]): Dimensions {
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>();
  graph.setGraph({ nodesep: GAP.between, ranksep: GAP.below, edgesep: 16 });
  for (const [index, { width, height }] of scope.boxes) graph.setNode(String(index), { width, height });
  for (const { from, to } of scope.edges) graph.setEdge(String(from), String(to), {});
  layOutGraph(graph);

  for (const [index, box] of scope.boxes) {
    const { x = 0, y = 0 } = graph.node(String(index));
    Object.assign(box, { x: x - box.width / 2, y: y - box.height / 2 });
  }
  for (const edge of scope.edges) {
    const [from, to] = [scope.boxes.get(edge.from), scope.boxes.get(edge.to)];
    const bends = graph.edge(String(edge.from), String(edge.to)).points?.slice(1, -1) ?? [];
    // An edge to the very next layer has a single point between its ends.
    if (from && to && to.y > from.y && bends.length > 1) detours.set(pairKey(edge), detour(from, bends, to));
  }
  const { width = 0, height = 0 } = graph.graph();
  return { width, height };
}

/** Dagre's points alternate between a gap and a layer. Only those in a layer have a step to get past. */
function detour(from: Rect, bends: XYPosition[], to: Rect): XYPosition[] {
  const start = { x: from.x + from.width / 2, y: from.y + from.height };
  const pastSteps = bends.flatMap(({ x, y }, i) => {
    const [gapAbove, gapBelow] = [bends[i - 1], bends[i + 1]];
    if (i % 2 === 0 || !gapAbove || !gapBelow) return [];
    const reach = Math.min(y - gapAbove.y, gapBelow.y - y) - GAP.below / 2;
    return [
      { x, y: y - reach },
      { x, y: y + reach },
    ];
  });
  const end = { x: to.x + to.width / 2, y: to.y };
  return [...pastSteps, end].map(({ x, y }) => ({ x: x - start.x, y: y - start.y }));
}

function arrangeInGrid(scope: Scope): Dimensions {
  const boxes = [...scope.boxes.values()];
  const columns = Math.ceil(Math.sqrt(boxes.length));
  const size = { width: 0, height: 0 };
  for (let first = 0; first < boxes.length; first += columns) {
    const row = boxes.slice(first, first + columns);
    let x = 0;
    for (const box of row) {
      Object.assign(box, { x, y: size.height });
      x += box.width + GAP.between;
    }
    size.width = Math.max(size.width, x);
    size.height += Math.max(...row.map((box) => box.height)) + GAP.below;
  }
  return size;
}

function wrap(container: Rect, body: Scope, size: Dimensions): void {
  container.width = size.width + 2 * BODY_MARGIN.side;
  container.height = size.height + BODY_MARGIN.top + BODY_MARGIN.bottom;
  for (const box of body.boxes.values()) {
    box.x += BODY_MARGIN.side;
    box.y += BODY_MARGIN.top;
  }
}
