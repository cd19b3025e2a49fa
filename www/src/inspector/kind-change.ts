import type { Edit, KindInfo, OutlineStep } from "flowvet";
import type { Values } from "./subject";

/** The field in which this format names a step's kind. */
export function kindKey([kind]: readonly KindInfo[]): string {
  return Object.keys(kind?.blank ?? {}).find((key) => kind?.blank[key] === kind?.name) ?? "kind";
}

/** The keys that a step has just as a blank one of its kind does. */
export function untouchedKeys(kind: KindInfo | undefined, values: Values): string[] {
  const blank = Object.entries(kind?.blank ?? {});
  return blank.filter(([key, value]) => JSON.stringify(values[key]) === JSON.stringify(value)).map(([key]) => key);
}

/** Swaps what the old kind's blank brought for what the new one's does. Nothing that the author wrote is lost. */
export function changeKind(step: OutlineStep, values: Values, kinds: readonly KindInfo[], name: string): Edit {
  const [old, next] = [step.kind, name].map((wanted) => kinds.find((kind) => kind.name === wanted));
  const blank = next?.blank ?? {};
  const set = (field: string, value?: unknown): Edit => ({ op: "setField", step: step.path, field, value });
  // A body is not among the values, and must not be taken for missing.
  const isBody = (key: string) =>
    step.container && Array.isArray(blank[key]) && !next?.fields.some((field) => field.key === key);
  const missing = Object.keys(blank).filter((key) => !(key in values) && key !== kindKey(kinds) && !isBody(key));
  const stale = untouchedKeys(old, values).filter((key) => !(key in blank));
  return {
    op: "batch",
    edits: [set(kindKey(kinds), name), ...stale.map((key) => set(key)), ...missing.map((key) => set(key, blank[key]))],
  };
}
