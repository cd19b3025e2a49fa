import type { KindInfo, Outline } from "flowvet";

export type NewStep = { id: string } & KindInfo["blank"];

/** Its id is free in the whole workflow, so that it can be moved to any body. */
export function newStep({ name, blank }: KindInfo, { steps, inputs }: Outline): NewStep {
  const taken = new Set([...steps.flatMap((step) => [step.id, ...step.variables]), ...inputs.map((one) => one.name)]);
  let number = 1;
  while (taken.has(`${name}_${number}`)) number += 1;
  return { id: `${name}_${number}`, ...blank };
}
