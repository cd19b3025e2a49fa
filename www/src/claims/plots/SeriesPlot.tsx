import type { SeriesSketch } from "flowvet/runtime";
import { Levels, Plot } from "./Plot";
import { AREA, figure, HEIGHT, scaleOf, seriesScaleOf } from "./scales";

const FIGURES = ["first", "last", "min", "max", "mean"] as const;

export function SeriesPlot({ series }: { series: SeriesSketch }) {
  const title = series.unit ? `${series.name} (${series.unit})` : series.name;
  return series.points.length > 0 ? <Line title={title} series={series} /> : <Figures title={title} series={series} />;
}

function Line({ title, series: { points } }: { title: string; series: SeriesSketch }) {
  const values = points.map(([, value]) => value);
  const across = scaleOf(
    points.map(([position]) => position),
    AREA.left,
    AREA.right,
  );
  const upward = seriesScaleOf(values);
  const drawn = points.map(([position, value]) => [across.at(position), upward.at(value)]);
  const [first, last] = [figure(values[0] ?? 0), figure(values.at(-1) ?? 0)];
  const range = `between ${figure(upward.least)} and ${figure(upward.greatest)}`;

  return (
    <Plot
      title={title}
      note={`${first} → ${last}`}
      description={`Line of ${title}: from ${first} to ${last}, ${range}`}
    >
      <Levels scale={upward} />
      <polyline className="line" points={drawn.join(" ")} />
      <circle className="end" r="3" cx={drawn[0]?.[0]} cy={drawn[0]?.[1]} />
      <circle className="end" r="3" cx={drawn.at(-1)?.[0]} cy={drawn.at(-1)?.[1]} />
    </Plot>
  );
}

/** Nothing joins the first value to the last, since the way between them is unknown. */
function Figures({ title, series }: { title: string; series: SeriesSketch }) {
  const known = FIGURES.flatMap((name) => (series[name] === null ? [] : [{ name, value: series[name] }]));
  if (known.length === 0) return null;
  const upward = seriesScaleOf(known.map(({ value }) => value));
  const { min, max } = series;
  const middle = (AREA.left + AREA.right) / 2;
  const marks = [
    { name: "first", value: series.first, x: AREA.left + 8, labelX: AREA.left, anchor: "start" },
    { name: "mean", value: series.mean, x: middle, labelX: middle, anchor: "middle" },
    { name: "last", value: series.last, x: AREA.right - 8, labelX: AREA.right, anchor: "end" },
  ] as const;
  const listed = known.map(({ name, value }) => `${name} ${figure(value)}`).join(", ");

  return (
    <Plot
      title={title}
      note="summary only, no raw points"
      description={`Summary of ${title}: ${listed}`}
      height={HEIGHT + 12}
    >
      {min !== null && max !== null && (
        <path className="band" d={`M${AREA.left} ${upward.at(min)}H${AREA.right}V${upward.at(max)}H${AREA.left}z`} />
      )}
      <Levels scale={upward} />
      {marks.map(
        ({ name, value, x, labelX, anchor }) =>
          value !== null && (
            <g key={name}>
              {name === "mean" ? (
                <path className="mean" d={`M${x - 40} ${upward.at(value)}h80`} />
              ) : (
                <circle className="end" r="3.5" cx={x} cy={upward.at(value)} />
              )}
              <text x={labelX} y={HEIGHT + 8} textAnchor={anchor}>
                {name} {figure(value)}
              </text>
            </g>
          ),
      )}
    </Plot>
  );
}
