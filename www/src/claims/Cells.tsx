import type { ClaimCell } from "flowvet/runtime";

/** More than these are folded away. */
const OPEN_CELLS = 4;

/** The cells that a verdict rests on. */
export function Cells({ cells }: { cells: readonly ClaimCell[] }) {
  if (cells.length === 0) return null;
  const distinct = new Map(cells.map((cell) => [JSON.stringify([cell.table, cell.row, cell.column]), cell]));
  return (
    <details className="cells" open={distinct.size <= OPEN_CELLS}>
      <summary>{distinct.size === 1 ? "The cell behind it" : "The cells behind it"}</summary>
      <table>
        <thead>
          <tr>
            <th scope="col">Row</th>
            <th scope="col">Of</th>
            <th scope="col">Column</th>
            <th scope="col">Value</th>
          </tr>
        </thead>
        <tbody>
          {[...distinct].map(([key, { row, label, column, value }]) => (
            <tr key={key}>
              <td>{(row + 1).toLocaleString("en")}</td>
              <td>{label}</td>
              <td>{column}</td>
              <td>{value.toLocaleString("en", { maximumSignificantDigits: 15 })}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </details>
  );
}
