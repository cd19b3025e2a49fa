// The automatic layout of one body of a graph, top to bottom.
import { type EdgeLabel, Graph, type GraphLabel, layout, type NodeLabel } from "@dagrejs/dagre";
import { boundsOf, GAP } from "./geometry";
import type { Body, Box } from "./scene";

/** Dagre untangles edges, but takes seconds on a body of more steps or edges than this. */
const MOST_FOR_DAGRE = 150;
/** Room for the labels of routes. */
const GAP_WITH_LABELS = 64;

export function arrangeInLayers(body: Body): void {
  if (body.boxes.length === 0) return;
  const gap = body.links.some(({ kind }) => kind !== "dependency") ? GAP_WITH_LABELS : GAP.below;
  const isSmall = Math.max(body.boxes.length, body.links.length) <= MOST_FOR_DAGRE;
  (isSmall && body.links.length > 0 ? untangle : fillRows)(body, gap);
  const { x, y } = boundsOf(body.boxes.map(({ local }) => local));
  for (const { local } of body.boxes) Object.assign(local, { x: Math.round(local.x - x), y: Math.round(local.y - y) });
}

function untangle({ boxes, links }: Body, gap: number): void {
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>();
  graph.setGraph({ nodesep: GAP.beside, ranksep: gap, edgesep: 16 });
  for (const { id, local } of boxes) graph.setNode(id, { width: local.width, height: local.height });
  for (const { from, to } of links) if (from !== to) graph.setEdge(from.id, to.id, {});
  layout(graph);
  // Dagre centres a layer's steps, which would put a card halfway down the container beside it.
  const tops = new Map<number, number>();
  for (const { id, local } of boxes) {
    const { y = 0 } = graph.node(id);
    tops.set(y, Math.min(tops.get(y) ?? y, y - local.height / 2));
  }
  for (const { id, local } of boxes) {
    const { x = 0, y = 0 } = graph.node(id);
    Object.assign(local, { x: x - local.width / 2, y: tops.get(y) });
  }
}

function fillRows(body: Body, gap: number): void {
  let y = 0;
  for (const row of rowsOf(body)) {
    let x = -row.reduce((width, { local }) => width + local.width + GAP.beside, 0) / 2;
    for (const { local } of row) {
      Object.assign(local, { x, y });
      x += local.width + GAP.beside;
    }
    y += row.reduce((tallest, { local }) => Math.max(tallest, local.height), 0) + gap;
  }
}

/** Each step is one row below the last that it waits for. */
function rowsOf({ boxes, links }: Body): Box[][] {
  const waits = new Map(boxes.map((box) => [box, 0]));
  const followers = new Map(boxes.map((box): [Box, Box[]] => [box, []]));
  for (const { from, to } of links) {
    waits.set(to, (waits.get(to) ?? 0) + 1);
    followers.get(from)?.push(to);
  }
  const rows: Box[][] = [];
  let row = boxes.filter((box) => waits.get(box) === 0);
  while (waits.size > 0) {
    // Only a cycle leaves no step ready. It is cut at its first step.
    if (row.length === 0) row = [...waits.keys()].slice(0, 1);
    rows.push(row);
    for (const box of row) waits.delete(box);
    row = row
      .flatMap((box) => followers.get(box) ?? [])
      .filter((box) => {
        const count = waits.get(box);
        if (count !== undefined) waits.set(box, count - 1);
        return count === 1;
      });
  }
  return rows;
}
