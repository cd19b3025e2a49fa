import type { Json, OutlineInput } from "flowvet";
import { keysBelow } from "./field/pointers";
import { isValues, type Values } from "./subject";

/** An input as it is written. */
export interface Declaration {
  /** The whole entry, which holds its name. */
  entry: string;
  /** Where its fields are. */
  pointer: string;
  values: Values;
}

/** `inputs` is the workflow's field of that name. */
export function declarationOf(inputs: Json | undefined, { pointer, fields }: OutlineInput): Declaration {
  const value = keysBelow("/inputs", fields).reduce<unknown>((holder, key) => Object(holder)[key], inputs);
  const values = isValues(value) ? value : typeof value === "string" ? { type: value } : {};
  return { entry: pointer, pointer: fields, values };
}
