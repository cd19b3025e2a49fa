import type { PairSketch } from "flowvet/runtime";
import { Levels, Plot } from "./Plot";
import { AREA, figure, HEIGHT, scaleOf, WIDTH } from "./scales";

const R_SCALE = scaleOf([-1, 1], 14, WIDTH - 14);

export function PairPlot({ pair: { a, b, r, n, points } }: { pair: PairSketch }) {
  const title = `${b} against ${a}`;
  const coefficient = r === null ? "" : `r = ${r.toFixed(2).replace("-", "−")}`;
  const figures = [coefficient, n === null ? "" : `n = ${n.toLocaleString("en")}`].filter(Boolean).join(", ");

  if (points.length > 0) {
    const across = scaleOf(
      points.map(([x]) => x),
      AREA.left + 4,
      AREA.right - 4,
    );
    const upward = scaleOf(
      points.map(([, y]) => y),
      AREA.bottom,
      AREA.top,
    );
    return (
      <Plot title={title} description={`Scatter of ${title}: ${figures}`} height={HEIGHT + 10}>
        <Levels scale={upward} />
        <path className="dots" d={points.map(([x, y]) => `M${across.at(x)} ${upward.at(y)}h0`).join("")} />
        <g transform={`translate(0 ${HEIGHT + 7})`}>
          <text x={AREA.left}>{figure(across.least)}</text>
          <text className="stated" x={(AREA.left + AREA.right) / 2} textAnchor="middle">
            {figures}
          </text>
          <text x={AREA.right} textAnchor="end">
            {figure(across.greatest)}
          </text>
        </g>
      </Plot>
    );
  }

  const note = r === null ? "not measured" : `${figures}; no raw points`;
  return (
    <Plot title={`${a} and ${b}`} note={note} description={`Scale of r for ${a} and ${b}: ${note}`} height={42}>
      <path className="level" d={`M${R_SCALE.at(-1)} 16H${R_SCALE.at(1)}`} />
      {[-1, -0.5, 0, 0.5, 1].map((tick) => (
        <g key={tick} transform={`translate(${R_SCALE.at(tick)} 0)`}>
          <line className="level" y1="11" y2="21" />
          <text y="36" textAnchor="middle">
            {figure(tick)}
          </text>
        </g>
      ))}
      {r !== null && (
        <>
          <path className="line" d={`M${R_SCALE.at(0)} 16H${R_SCALE.at(r)}`} />
          <circle className="end" r="5" cx={R_SCALE.at(r)} cy="16" />
        </>
      )}
    </Plot>
  );
}
