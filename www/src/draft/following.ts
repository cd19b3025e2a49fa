import type { Outline, OutlineStep } from "flowvet";
import { stepKey } from "../step-key";
import type { DraftState } from "./state";

type Followers = Pick<DraftState, "positions" | "selection">;

/** Positions and the selection go by a step's path, so they must follow it when it is renamed, moved or removed. */
export function follow(old: Outline, next: Outline, { positions, selection }: Followers): Followers {
  const isInPlace = (step: OutlineStep, index: number) => {
    const before = old.steps[index];
    return before === step || (before !== undefined && stepKey(before.path) === stepKey(step.path));
  };
  if (old.steps.length === next.steps.length && next.steps.every(isInPlace)) return { positions, selection };
  const paths = new Set(next.steps.map((step) => stepKey(step.path)));
  const known = new Set(old.steps.map((step) => stepKey(step.path)));
  const fresh = next.steps.filter((step) => !known.has(stepKey(step.path)));
  const moved = { ...positions };
  let selected = selection;

  for (const gone of old.steps.filter((step) => !paths.has(stepKey(step.path)))) {
    const key = stepKey(gone.path);
    const sameId = fresh.find((step) => step.id === gone.id);
    const heir = sameId ?? fresh.find((step) => step.pointer === gone.pointer);
    const position = positions[key];
    delete moved[key];
    // A position is within a container, and means nothing in another.
    if (heir?.pointer === gone.pointer && position) moved[stepKey(heir.path)] ??= position;
    if (selection.step && stepKey(selection.step) === key) selected = { ...selection, step: heir?.path ?? null };
  }
  return { positions: paths.size === known.size && fresh.length === 0 ? positions : moved, selection: selected };
}
