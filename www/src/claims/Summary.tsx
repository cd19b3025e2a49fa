import type { ClaimSentence, ClaimStatus } from "flowvet/runtime";
import { plural } from "../problems/categories";
import { StatusIcon } from "./StatusIcon";
import { countStatuses } from "./statuses";

/** The status line. Without `sentences`, the texts as they stand have had no check. */
export function Summary({ sentences }: { sentences: readonly ClaimSentence[] | undefined }) {
  const { status, words } = verdict(sentences);
  return (
    <footer className="status-line">
      <p role="status">
        <strong className={status}>
          <StatusIcon status={status} />
          {words}
        </strong>
      </p>
      <p className="aside">checked in this browser, nothing is uploaded</p>
    </footer>
  );
}

function verdict(sentences: readonly ClaimSentence[] | undefined): { status: ClaimStatus; words: string } {
  if (!sentences) return { status: "unchecked", words: "Not checked" };
  const { contradicted, supported } = countStatuses(sentences);
  const share = (count: number) => `${count.toLocaleString("en")} of ${plural(sentences.length, "sentence")}`;
  if (contradicted > 0) return { status: "contradicted", words: `${share(contradicted)} contradicted` };
  if (supported > 0) return { status: "supported", words: `${share(supported)} supported, none contradicted` };
  return { status: "unchecked", words: "Nothing could be checked" };
}
