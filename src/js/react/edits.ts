// The edits that turn one reading into the next. Places are kept, so that an issue's path fits the host's own lists.
import { EditError } from "../errors.js";
import type { Edit } from "../generated/types.js";
import type { LiveWorkflowBase } from "../live-workflow.js";
import type { Reading } from "./reading.js";

/** An edit of the wiring costs up to an eighth of a whole check, so past this many it is cheaper to send the whole. */
const MOST_EDITS = 8;

type Items = readonly { id: string; text: string }[];

/** With no text, a removal. */
type Change = { field: string; text?: string };

export function sendChanges(live: LiveWorkflowBase, before: Reading, after: Reading): void {
  const changes = [...changesIn("nodes", before.nodes, after.nodes), ...changesIn("edges", before.edges, after.edges)];
  if (changes.length > MOST_EDITS || !tryEdits(live, changes.map(editOf))) live.replace(wholeFlow(after));
}

/** A flow that is past the engine's limits, before or after, cannot be edited. Replacing it gives the report of that. */
function tryEdits(live: LiveWorkflowBase, edits: Edit[]): boolean {
  try {
    for (const edit of edits) live.edit(edit);
    return true;
  } catch (thrown) {
    if (thrown instanceof EditError || thrown instanceof TypeError) return false;
    throw thrown;
  }
}

export function wholeFlow({ nodes, edges }: Reading): string {
  return `{"nodes":${listText(nodes)},"edges":${listText(edges)}}`;
}

/** An item is kept, changed where it stands, or removed. What is left over is added at the end. */
function changesIn(list: string, before: Items, after: Items): Change[] {
  const changes: Change[] = [];
  let at = 0;
  for (const [place, { id, text }] of before.entries()) {
    const next = after[at];
    const isRenamed = before[place + 1]?.id === after[at + 1]?.id;
    if (next && (next.id === id || isRenamed)) {
      if (next.text !== text) changes.push({ field: `${list}/${at}`, text: next.text });
      at += 1;
    } else changes.push({ field: `${list}/${at}` });
  }
  return [...changes, ...after.slice(at).map(({ text }) => ({ field: `${list}/-`, text }))];
}

function editOf({ field, text }: Change): Edit {
  return { op: "setField", step: null, field, value: text === undefined ? undefined : JSON.parse(text) };
}

function listText(items: Items): string {
  return `[${items.map(({ text }) => text).join(",")}]`;
}
