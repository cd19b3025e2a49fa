import type { Edit, Format, Issue, Json, Symbol as WorkflowSymbol } from "flowvet";
import type { Binding } from "./field/field-editor";
import { isWithin, pointerOf } from "./field/pointers";

/** In the others, what a workflow takes and gives belongs to its nodes. */
export type FormatWithForms = Extract<Format, "graph" | "blocks">;

export type Values = { [field: string]: Json };

/** What a form is of: a step, an input or the workflow. */
export interface Subject {
  step: string[] | null;
  pointer: string;
  values: Values;
  issues: readonly Issue[];
  /** The variable that is named at a pointer, if something reads it. */
  symbolAt?(pointer: string): WorkflowSymbol | undefined;
  /** Where a field is not changed by `setField`. */
  edit?(key: string, value: Json | undefined): Edit;
}

export function isValues(value: unknown): value is Values {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function bind({ step, pointer, values, issues, edit }: Subject, key: string, required = false): Binding {
  const tail = pointerOf([key]);
  const field = tail.slice(1);
  return {
    step,
    field,
    pointer: pointer + tail,
    value: Object.hasOwn(values, key) ? values[key] : undefined,
    required,
    issues: issues.filter((issue) => isWithin(issue.path, pointer + tail)),
    edit: (value) => edit?.(key, value) ?? { op: "setField", step, field, value },
  };
}

/** The issues that no field shows. Each key that is written or `listed` has a field, unless it is `bare`. */
export function otherIssues({ pointer, values, issues }: Subject, listed: string[], bare: string[]): Issue[] {
  const keys = [...listed, ...Object.keys(values).filter((key) => !bare.includes(key))];
  return issues.filter((issue) => !keys.some((key) => isWithin(issue.path, pointer + pointerOf([key]))));
}
