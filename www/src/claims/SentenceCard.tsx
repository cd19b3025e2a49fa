import type { ClaimSentence } from "flowvet/runtime";
import { memo } from "react";
import { Cells } from "./Cells";
import type { Checked } from "./messages";
import { piecesOf } from "./pieces";
import { PairPlot } from "./plots/PairPlot";
import { SeriesPlot } from "./plots/SeriesPlot";
import { StatusIcon } from "./StatusIcon";
import { STATUS_TITLES } from "./statuses";

const MOST_PLOTS = 4;
const MOST_FIGURES = 8;

interface Props {
  number: number;
  sentence: ClaimSentence;
  checked: Checked;
}

export const SentenceCard = memo(function SentenceCard({ number, sentence, checked: { claims, explanation } }: Props) {
  const { status, span } = sentence;
  const { text = "", origin } = claims[sentence.claim] ?? {};
  const issues = at(sentence.issues, explanation.check.issues);
  const pieces = piecesOf(
    text,
    span,
    issues.map((issue) => issue.span),
  );
  const pairs = at(sentence.pairs.slice(0, MOST_PLOTS), explanation.pairs);
  const series = at(sentence.series.slice(0, MOST_PLOTS - pairs.length), explanation.series);
  const support = [...new Set(sentence.support)].slice(0, MOST_FIGURES);
  const ungrounded = explanation.check.ungrounded
    .filter(
      (figure) => figure.claim === sentence.claim && span.start <= figure.span.start && figure.span.end <= span.end,
    )
    .map((figure) => figure.text);

  return (
    <li className={`sentence ${status}`}>
      <div className="reading">
        <p className="verdict">
          <StatusIcon status={status} />
          <strong>{STATUS_TITLES[status]}</strong>
          <span>{origin ?? `Sentence ${number.toLocaleString("en")}`}</span>
          <span className="rule">{issues.map(({ rule }) => rule).join(", ")}</span>
        </p>
        <blockquote>
          {pieces.map((piece) => (piece.isAtFault ? <mark key={piece.start}>{piece.text}</mark> : piece.text))}
        </blockquote>
        {issues.map(({ rule, message, detail, cells, replacement }) => (
          <div key={rule} className="ground">
            <p>{message}</p>
            <Figure text={detail} />
            {replacement && (
              <p>
                The right figure is <strong>{replacement}</strong>.
              </p>
            )}
            <Cells cells={cells} />
          </div>
        ))}
        {support.length > 0 && (
          <div className="ground supported">
            {status !== "supported" && <p>A part of it holds.</p>}
            {support.map((figure) => (
              <Figure key={figure} text={figure} />
            ))}
            <Cells cells={sentence.cells} />
          </div>
        )}
        {ungrounded.length > 0 && <p className="ground">Nothing in the findings supports {ungrounded.join("; ")}.</p>}
      </div>
      <div className="plots">
        {pairs.map((pair) => (
          <PairPlot key={JSON.stringify([pair.a, pair.b])} pair={pair} />
        ))}
        {series.map((one) => (
          <SeriesPlot key={one.name} series={one} />
        ))}
      </div>
    </li>
  );
});

/** No-break spaces keep "p = 0.27" on one line. */
function Figure({ text }: { text: string }) {
  return <p className="figure">{text.replace(/ ([=<→]) /g, "\u00a0$1\u00a0")}</p>;
}

function at<Item>(places: readonly number[], all: readonly Item[]): Item[] {
  return [...new Set(places)].flatMap((place) => all[place] ?? []);
}
