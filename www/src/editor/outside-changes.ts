import { Annotation, type ChangeSpec } from "@codemirror/state";
import type { EditorView, ViewUpdate } from "@codemirror/view";

const fromDraft = Annotation.define<true>();

export function isTyped(update: ViewUpdate): boolean {
  return update.docChanged && !update.transactions.some((transaction) => transaction.annotation(fromDraft));
}

/** Changes only what differs, so that the cursor and the scroll position stay. */
export function showText(view: EditorView, text: string): void {
  const old = view.state.doc.toString();
  if (old === text) return;
  const changes = view.state.changes(differences(old, text));
  // Left to itself, a selection inside replaced text turns inside out.
  const { anchor, head } = view.state.selection.main;
  const selection = { anchor: changes.mapPos(anchor), head: changes.mapPos(head) };
  view.dispatch({ changes, selection, annotations: fromDraft.of(true) });
}

/** Lines are matched up first, as one edit, such as a rename, may touch places far apart. */
function differences(old: string, next: string): ChangeSpec[] {
  const [olds, nexts] = [old.split(/(?<=\n)/), next.split(/(?<=\n)/)];
  const changes: ChangeSpec[] = [];
  for (let i = 0, j = 0, at = 0; i < olds.length || j < nexts.length; ) {
    const [removed, added] = olds[i] === nexts[j] ? [1, 1] : linesToNextMatch(olds, i, nexts, j);
    const [before, after] = [olds.slice(i, i + removed).join(""), nexts.slice(j, j + added).join("")];
    if (before !== after) changes.push(trimmed(before, after, at));
    [i, j, at] = [i + removed, j + added, at + before.length];
  }
  return changes;
}

const LOOK_AHEAD_LINES = 200;

function linesToNextMatch(olds: string[], i: number, nexts: string[], j: number): [number, number] {
  for (let distance = 1; distance < LOOK_AHEAD_LINES; distance++) {
    for (let removed = 0; removed <= distance; removed++) {
      const [one, other] = [i + removed, j + distance - removed];
      // Single lines repeat too often to count as a match.
      const isMatch = one < olds.length && olds[one] === nexts[other] && olds[one + 1] === nexts[other + 1];
      if (isMatch) return [removed, distance - removed];
    }
  }
  return [olds.length - i, nexts.length - j];
}

function trimmed(before: string, after: string, at: number): ChangeSpec {
  const shorter = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < shorter && before[start] === after[start]) start++;
  while (start + end < shorter && before.at(-1 - end) === after.at(-1 - end)) end++;
  return { from: at + start, to: at + before.length - end, insert: after.slice(start, after.length - end) };
}
