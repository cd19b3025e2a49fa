import type { ClaimSentence, ClaimStatus } from "flowvet/runtime";

/** Gravest first. */
export const STATUSES = ["contradicted", "supported", "unchecked"] as const satisfies ClaimStatus[];

export const STATUS_TITLES: Record<ClaimStatus, string> = {
  contradicted: "Contradicted",
  supported: "Supported",
  unchecked: "Unchecked",
};

export function countStatuses(sentences: readonly ClaimSentence[]): Record<ClaimStatus, number> {
  const counts = { contradicted: 0, supported: 0, unchecked: 0 };
  for (const { status } of sentences) counts[status]++;
  return counts;
}
