import type { Outline } from "flowvet";

/** The new outline, made of the old one's objects wherever they are equal, so that React redraws only what changed. */
export function shareOutline(old: Outline, next: Outline): Outline {
  const steps = next.steps.map((step, index) => shared(old.steps[index], step));
  const isSame = steps.length === old.steps.length && steps.every((step, index) => step === old.steps[index]);
  return {
    ...next,
    ...(next.drawing && { drawing: shared(old.drawing, next.drawing) }),
    steps: isSame ? old.steps : steps,
    edges: shared(old.edges, next.edges),
    inputs: shared(old.inputs, next.inputs),
    outputs: shared(old.outputs, next.outputs),
  };
}

export function shared<Value>(old: Value | undefined, next: Value): Value {
  return old !== undefined && isEqual(old, next) ? old : next;
}

function isEqual(one: unknown, other: unknown): boolean {
  if (one === other) return true;
  if (!isCollection(one) || !isCollection(other)) return false;
  const keys = Object.keys(one);
  return keys.length === Object.keys(other).length && keys.every((key) => isEqual(one[key], other[key]));
}

function isCollection(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}
