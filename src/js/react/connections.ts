// The hook's verdicts on edges.
import type { CanvasEdge } from "../canvas.js";
import { EditError } from "../errors.js";
import { fieldsOf, toJson } from "../json.js";
import type { LiveWorkflowBase } from "../live-workflow.js";
import type { Drag } from "./drags.js";
import { type EdgeReading, endsOf } from "./reading.js";

export interface Checked {
  live: LiveWorkflowBase;
  edges: readonly EdgeReading[];
}

export class Connections {
  drag: Drag | undefined;
  /** The ends of the edges that were allowed while nothing could judge them. */
  readonly #unjudged = new Set<string>();
  /** React Flow asks about the same edge at every move of the pointer. */
  #last: { edges: Checked["edges"]; question: string; reason: string | null } | undefined;

  whyRefused(connection: CanvasEdge, checked: Checked | undefined): string | null {
    const edge = fieldsOf(connection, ["id", "source", "target", "sourceHandle", "targetHandle"], "The connection");
    const question = toJson([edge, this.drag], "The connection");
    const ends = endsOf(edge);
    if (!checked) {
      this.#unjudged.add(ends);
      return null;
    }
    if (this.#last?.edges === checked.edges && this.#last.question === question) return this.#last.reason;
    const moved = edge.id ?? this.drag?.movedEdge;
    // If no drag was detected, an existing edge with the same ends is assumed to be the one being moved.
    const isInPlace = (known: EdgeReading) =>
      known.ends === ends && (moved === undefined ? !this.drag : known.id === moved);
    const reason = checked.edges.some(isInPlace) ? null : objection(checked.live, edge, moved);
    this.#last = { edges: checked.edges, question, reason };
    return reason;
  }

  /** Of the edges that were allowed unjudged, those that are there and would be refused, each with the reason. */
  lateRefusals({ live, edges }: Checked): Map<string, string> {
    const refusals = new Map<string, string>();
    if (this.#unjudged.size === 0) return refusals;
    // Of two between the same handles, the later one is the new one.
    const drawn = new Map(edges.filter(({ ends }) => this.#unjudged.has(ends)).map((edge) => [edge.ends, edge]));
    for (const { id, edge, ends } of drawn.values()) {
      const reason = objection(live, edge, id);
      if (reason === null) this.#unjudged.delete(ends);
      else refusals.set(id, reason);
    }
    return refusals;
  }
}

function objection(live: LiveWorkflowBase, edge: CanvasEdge, replacing: string | undefined): string | null {
  try {
    return live.canConnect(edge.source, edge.target, { ...edge, replacing }).reason;
  } catch (thrown) {
    if (!(thrown instanceof EditError)) throw thrown;
    return thrown.message;
  }
}
