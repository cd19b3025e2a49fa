import type { ReactNode } from "react";
import "./plots.css";
import { AREA, figure, HEIGHT, type Scale, WIDTH } from "./scales";

const LABEL_HEIGHT = 12;

interface Props {
  title: string;
  note?: string;
  /** What the drawing shows, for those who cannot see it. */
  description: string;
  height?: number;
  children: ReactNode;
}

export function Plot({ title, note, description, height = HEIGHT, children }: Props) {
  return (
    <figure className="plot">
      <figcaption>
        <b title={title}>{title}</b> {note}
      </figcaption>
      <svg viewBox={`0 0 ${WIDTH} ${height}`} role="img" aria-label={description}>
        {children}
      </svg>
    </figure>
  );
}

/** A labelled line at each end of the upward scale, which need not start at zero. */
export function Levels({ scale }: { scale: Scale }) {
  const gap = scale.at(scale.least) - scale.at(scale.greatest);
  const parting = scale.least === scale.greatest ? 0 : Math.max(0, LABEL_HEIGHT - gap) / 2;
  return [...new Set([scale.least, scale.greatest])].map((value) => (
    <g key={value} transform={`translate(0 ${scale.at(value)})`}>
      <line className="level" x1={AREA.left} x2={AREA.right} />
      <text x={AREA.left - 7} y={value === scale.least ? parting : -parting} dy="0.35em" textAnchor="end">
        {figure(value)}
      </text>
    </g>
  ));
}
