import type { Suppressed } from "flowvet";
import { placeOf, plural } from "./categories";

const MOST_LISTED = 50;

export function SuppressedList({ suppressed }: { suppressed: readonly Suppressed[] }) {
  return (
    <details className="panel-note">
      <summary>{plural(suppressed.length, "suppressed problem")}</summary>
      <ul>
        {suppressed.slice(0, MOST_LISTED).map((issue) => (
          <li key={issue.key}>
            <strong>{placeOf(issue)}:</strong> {issue.message} {issue.reason && <em>Reason: {issue.reason}</em>}
          </li>
        ))}
        {suppressed.length > MOST_LISTED && <li>And {suppressed.length - MOST_LISTED} more.</li>}
      </ul>
    </details>
  );
}
