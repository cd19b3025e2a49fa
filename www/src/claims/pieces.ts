import type { ClaimSpan } from "flowvet/runtime";

/** A text without full stops is one sentence, however long. */
const LONGEST_PIECE = 600;

interface Piece {
  start: number;
  text: string;
  isAtFault: boolean;
}

/** A sentence cut where its faults, which may overlap, begin and end. */
export function piecesOf(claim: string, sentence: ClaimSpan, faults: readonly ClaimSpan[]): Piece[] {
  const cuts = [...new Set([sentence, ...faults].flatMap(({ start, end }) => [start, end]))].sort((a, b) => a - b);
  return cuts.slice(0, -1).map((start, index) => ({
    start,
    text: shortened(claim.slice(start, cuts[index + 1])),
    isAtFault: faults.some((fault) => fault.start <= start && start < fault.end),
  }));
}

function shortened(text: string): string {
  if (text.length <= LONGEST_PIECE) return text;
  const [head, tail] = [text.slice(0, LONGEST_PIECE / 2), text.slice(-LONGEST_PIECE / 2)];
  // The cuts may have split surrogate pairs.
  return `${head} […] ${tail}`.replace(/\p{Surrogate}/gu, "");
}
