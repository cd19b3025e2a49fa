import type { ClaimStatus } from "flowvet/runtime";
import { memo, useState } from "react";
import { CategoryIcon } from "../problems/CategoryIcon";
import type { Checked } from "./messages";
import { SentenceCard } from "./SentenceCard";
import { StatusIcon } from "./StatusIcon";
import { countStatuses, STATUS_TITLES, STATUSES } from "./statuses";

const PAGE_LENGTH = 50;

export const Verdicts = memo(function Verdicts({ checked, isStale }: { checked: Checked; isStale: boolean }) {
  const [{ only, limit }, setView] = useState<{ only?: ClaimStatus | undefined; limit: number }>({
    limit: PAGE_LENGTH,
  });
  const { sentences } = checked.explanation;
  const counts = countStatuses(sentences);
  const listed = [...sentences.entries()].filter(([, { status }]) => !only || status === only);
  const more = listed.length - limit;

  const filter = (status: ClaimStatus | undefined) => (
    <button
      key={status}
      type="button"
      className={status}
      aria-pressed={only === status}
      onClick={() => setView({ only: status, limit: PAGE_LENGTH })}
    >
      {status && <StatusIcon status={status} />}
      {status ? STATUS_TITLES[status] : "All"}{" "}
      <b>{(status ? counts[status] : sentences.length).toLocaleString("en")}</b>
    </button>
  );

  return (
    <>
      <header>
        <h2>Sentences</h2>
        <fieldset aria-label="Sentences to show">
          {filter(undefined)}
          {STATUSES.map(filter)}
        </fieldset>
      </header>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div key={only} className="sentence-scroller" tabIndex={0}>
        {isStale ? (
          <p className="claims-note warnings">
            <CategoryIcon category="warnings" />
            <span>These verdicts are from before the findings became unreadable.</span>
          </p>
        ) : (
          sentences.length > 0 &&
          counts.unchecked === sentences.length && (
            <p className="claims-note info">
              <CategoryIcon category="info" />
              <span>
                No sentence could be tied to a figure. A table is known by its headers and labels, and a series by its
                name or its <code>aliases</code>.
              </span>
            </p>
          )
        )}
        {listed.length === 0 ? (
          <p className="no-verdicts">
            {sentences.length === 0 ? "Paste a narrative to see its sentences here." : `No sentence is ${only}.`}
          </p>
        ) : (
          <ol aria-label="Sentences">
            {listed.slice(0, limit).map(([index, sentence]) => (
              <SentenceCard key={index} number={index + 1} sentence={sentence} checked={checked} />
            ))}
          </ol>
        )}
        {more > 0 && (
          <button type="button" className="more" onClick={() => setView({ only, limit: limit + PAGE_LENGTH })}>
            Show {more > PAGE_LENGTH ? `${PAGE_LENGTH} more of ${more.toLocaleString("en")}` : `${more} more`}
          </button>
        )}
      </div>
    </>
  );
});
