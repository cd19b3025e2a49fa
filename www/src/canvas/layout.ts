import { type EdgeLabel, Graph, type GraphLabel, layout as layOutGraph, type NodeLabel } from "@dagrejs/dagre";
import type { Dimensions, Rect, XYPosition } from "@xyflow/react";
import type { Outline, OutlineEdge } from "flowvet";

const CARD: Dimensions = { width: 232, height: 78 };
/** The room between a container's border and its body. The top holds the container's own heading. */
const BODY_MARGIN = { top: 76, side: 24, bottom: 24 };
/** The room between a lane's border and its steps. The top holds the branch's name. */
const LANE_MARGIN = { top: 36, side: 16, bottom: 18 };
const GAP = { between: 36, below: 58, lanes: 16 };
/** Dagre takes seconds past this many steps in one scope, and then overflows the stack. */
const MOST_STEPS_FOR_DAGRE = 1500;

export interface Layout {
  /** By index in the outline's steps, each relative to its container. */
  boxes: Rect[];
  /** By `pairKey`: the line of an edge that must go around other steps, relative to where it starts. */
  detours: Map<string, XYPosition[]>;
  /** By the index of a container that has branches: where each one is, relative to the container. */
  lanes: Map<number, Lane[]>;
}

export interface Lane extends Rect {
  branch: string;
}

interface Scope {
  branch: string | null;
  boxes: Map<number, Rect>;
  edges: OutlineEdge[];
}

export function pairKey({ from, to }: OutlineEdge): string {
  return `${from}-${to}`;
}

/** Lays out each body on its own, top to bottom, and then treats its container as one large step. */
export function layOut(outline: Outline): Layout {
  const boxes = outline.steps.map(() => ({ x: 0, y: 0, ...CARD }));
  const layout: Layout = { boxes, detours: new Map(), lanes: new Map() };
  // Containers come before their steps, so the last scope has nothing inside it still to be sized.
  const innermostFirst = [...scopesByOwner(outline, boxes)].sort(([a], [b]) => (b ?? -1) - (a ?? -1));
  for (const [owner, scopes] of innermostFirst) {
    const bodies = scopes.map((scope) => ({ scope, size: arrange(scope, layout.detours) }));
    const container = owner === null ? undefined : boxes[owner];
    if (owner !== null && container) layout.lanes.set(owner, wrap(container, bodies));
  }
  return layout;
}

function scopesByOwner({ steps, edges }: Outline, boxes: Rect[]): Map<number | null, Scope[]> {
  const byOwner = new Map<number | null, Scope[]>();
  const scopeOfStep = boxes.map((box, index) => {
    const { parent = null, branch = null } = steps[index] ?? {};
    const scopes = byOwner.get(parent) ?? [];
    const scope: Scope = scopes.find((known) => known.branch === branch) ?? { branch, boxes: new Map(), edges: [] };
    if (scope.boxes.size === 0) byOwner.set(parent, [...scopes, scope]);
    scope.boxes.set(index, box);
    return scope;
  });
  for (const edge of edges) {
    const scope = scopeOfStep[edge.from];
    if (edge.from !== edge.to && scope === scopeOfStep[edge.to]) scope?.edges.push(edge);
  }
  return byOwner;
}

function arrange(scope: Scope, detours: Layout["detours"]): Dimensions {
  return scope.boxes.size > MOST_STEPS_FOR_DAGRE ? arrangeInGrid(scope) : arrangeInLayers(scope, detours);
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

/** Puts the bodies side by side in their container, each branch in a lane, and sizes the container to fit. */
function wrap(container: Rect, bodies: { scope: Scope; size: Dimensions }[]): Lane[] {
  const margin = bodies.some(({ scope }) => scope.branch !== null) ? LANE_MARGIN : { top: 0, side: 0, bottom: 0 };
  const height = Math.max(...bodies.map(({ size }) => size.height)) + margin.top + margin.bottom;
  const lanes: Lane[] = [];
  let x = BODY_MARGIN.side;
  for (const { scope, size } of bodies) {
    const width = size.width + 2 * margin.side;
    for (const box of scope.boxes.values()) {
      box.x += x + margin.side;
      box.y += BODY_MARGIN.top + margin.top;
    }
    if (scope.branch !== null) lanes.push({ branch: scope.branch, x, y: BODY_MARGIN.top, width, height });
    x += width + GAP.lanes;
  }
  container.width = x - GAP.lanes + BODY_MARGIN.side;
  container.height = height + BODY_MARGIN.top + BODY_MARGIN.bottom;
  return lanes;
}
