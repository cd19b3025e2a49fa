// The edits that turn one reading into the next. Places are kept, so that an issue's path fits the host's own lists.
import { EditError } from "../errors.js";
import type { Edit } from "../generated/types.js";
import type { LiveWorkflow } from "../live-workflow.js";
import type { Reading } from "./reading.js";

/** Each edit validates anew, so past this many in a list it is cheaper to send the whole. */
const MOST_EDITS = 2;

type Items = readonly { text: string }[];

export function sendChanges(live: LiveWorkflow, before: Reading, after: Reading): void {
  const edits = editsBetween(before, after);
  if (!edits || !tryEdits(live, edits)) live.replace(wholeFlow(after));
}

/** A flow that is past the engine's limits, before or after, cannot be edited. Replacing it gives the report of that. */
function tryEdits(live: LiveWorkflow, edits: Edit[]): boolean {
  try {
    for (const edit of edits) live.edit(edit);
    return true;
  } catch (thrown) {
    if (thrown instanceof EditError || thrown instanceof TypeError) return false;
    throw thrown;
  }
}

/** Undefined if the flow had better be replaced. */
function editsBetween(before: Reading, after: Reading): Edit[] | undefined {
  const ofNodes = listEdits("nodes", before.nodes, after.nodes);
  const ofEdges = listEdits("edges", before.edges, after.edges) ?? [setField("edges", listText(after.edges))];
  return ofNodes && [...ofNodes, ...ofEdges];
}

export function wholeFlow({ nodes, edges }: Reading): string {
  return `{"nodes":${listText(nodes)},"edges":${listText(edges)}}`;
}

function listEdits(list: string, before: Items, after: Items): Edit[] | undefined {
  const changes = before.length === after.length ? replacements(before, after) : removalsAndAdditions(before, after);
  if (changes.length > MOST_EDITS) return undefined;
  return changes.map(({ at, text }) => setField(`${list}/${at}`, text));
}

/** With no text, a removal. */
type Change = { at: number | "-"; text?: string };

function replacements(before: Items, after: Items): Change[] {
  return after.flatMap(({ text }, at) => (text === before[at]?.text ? [] : [{ at, text }]));
}

function removalsAndAdditions(before: Items, after: Items): Change[] {
  const removals: Change[] = [];
  let kept = 0;
  for (const { text } of before) {
    if (text === after[kept]?.text) kept += 1;
    else removals.push({ at: kept });
  }
  return [...removals, ...after.slice(kept).map(({ text }): Change => ({ at: "-", text }))];
}

function setField(field: string, text: string | undefined): Edit {
  return { op: "setField", step: null, field, value: text === undefined ? undefined : JSON.parse(text) };
}

function listText(items: Items): string {
  return `[${items.map(({ text }) => text).join(",")}]`;
}
