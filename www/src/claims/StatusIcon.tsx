import type { ClaimStatus } from "flowvet/runtime";
import { CategoryIcon } from "../problems/CategoryIcon";

export function StatusIcon({ status }: { status: ClaimStatus }) {
  if (status !== "unchecked") return <CategoryIcon category={status === "supported" ? "ready" : "errors"} />;
  return (
    <svg className="category-icon unchecked-icon" viewBox="0 0 16 16" aria-hidden="true">
      <circle cx="8" cy="8" r="6.7" />
      <path d="M5.2 8h5.6" />
    </svg>
  );
}
