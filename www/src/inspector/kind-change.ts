import { type Edit, type KindInfo, type Outline, type OutlineStep, stringifyJson } from "flowvet";
import type { Values } from "./subject";

/** The field in which this format names a step's kind. */
export function kindKey([kind]: readonly KindInfo[]): string {
  return Object.keys(kind?.blank ?? {}).find((key) => kind?.blank[key] === kind?.name) ?? "kind";
}

/** The keys that a step has just as a blank one of its kind does. */
export function untouchedKeys(kind: KindInfo | undefined, values: Values): string[] {
  const blank = Object.entries(kind?.blank ?? {});
  return blank.filter(([key, value]) => stringifyJson(values[key]) === stringifyJson(value)).map(([key]) => key);
}

function bodyKeys(kind: KindInfo | undefined): string[] {
  const lists = Object.entries(kind?.blank ?? {}).filter(([, value]) => Array.isArray(value));
  return lists.map(([key]) => key).filter((key) => !kind?.fields.some((field) => field.key === key));
}

function holdsSteps({ steps }: Outline, step: OutlineStep): boolean {
  return steps.some(({ parent }) => parent !== null && steps[parent] === step);
}

/** A container with steps in it can only become one that has the same bodies. Any other would hide them. */
export function kindsThatKeepSteps(outline: Outline, step: OutlineStep, kinds: readonly KindInfo[]): string[] {
  const needed = holdsSteps(outline, step) ? bodyKeys(kinds.find(({ name }) => name === step.kind)) : [];
  return kinds.filter((kind) => needed.every((key) => bodyKeys(kind).includes(key))).map(({ name }) => name);
}

/** Swaps what the old kind's blank brought for what the new one's does. Nothing that the author wrote is lost. */
export function changeKind(
  outline: Outline,
  step: OutlineStep,
  values: Values,
  kinds: readonly KindInfo[],
  name: string,
): Edit {
  const [old, next] = [step.kind, name].map((wanted) => kinds.find((kind) => kind.name === wanted));
  const blank = next?.blank ?? {};
  const set = (field: string, value?: unknown): Edit => ({ op: "setField", step: step.path, field, value });
  // Bodies are not among the values: a full one must not be taken for missing, and an empty one may go.
  const isFull = holdsSteps(outline, step);
  const has = (key: string) => key in values || key === kindKey(kinds) || (isFull && bodyKeys(next).includes(key));
  const missing = Object.keys(blank).filter((key) => !has(key));
  const stale = [...untouchedKeys(old, values), ...(isFull ? [] : bodyKeys(old))].filter((key) => !(key in blank));
  return {
    op: "batch",
    edits: [set(kindKey(kinds), name), ...stale.map((key) => set(key)), ...missing.map((key) => set(key, blank[key]))],
  };
}
