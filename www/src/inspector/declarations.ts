import type { Json } from "flowvet";
import { pointerOf } from "./field/pointers";
import { isValues, type Values } from "./subject";

/** An input as it is written. */
export interface Declaration {
  /** The whole entry, which holds its name. */
  entry: string;
  /** Where its fields are. */
  pointer: string;
  values: Values;
}

/** Inputs are a list of `{ name, … }` or of `{ NAME: … }`, or a mapping; a bare word is the type. */
export function declarationOf(inputs: Json | undefined, name: string): Declaration | undefined {
  const byKey = (holder: Values, pointer: string) => {
    const value = holder[name];
    const values = isValues(value) ? value : typeof value === "string" ? { type: value } : {};
    return { pointer: pointer + pointerOf([name]), values };
  };
  if (isValues(inputs)) return { ...byKey(inputs, "/inputs"), entry: pointerOf(["inputs", name]) };
  if (!Array.isArray(inputs)) return undefined;
  const isNamed = (item: Values) => typeof item.name === "string" && item.name.trim() === name;
  const index = inputs.findLastIndex((item) => isValues(item) && (isNamed(item) || Object.keys(item).join() === name));
  const [item, entry] = [inputs[index], `/inputs/${index}`];
  if (!isValues(item)) return undefined;
  return { entry, ...(isNamed(item) ? { pointer: entry, values: item } : byKey(item, entry)) };
}
