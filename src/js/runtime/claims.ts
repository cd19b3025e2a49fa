import { isText, type Options, type OptionTexts, optionTexts, textOf } from "../arguments.js";
import type { ClaimCheck, ClaimExplanation } from "../generated/types.js";
import { expectObject, fieldsOf } from "../json.js";
import { FINDINGS_KEYS, type Findings, type Rows, type Table } from "./findings.js";
import { itemsOf, lenientJson, picked } from "./lenient-json.js";
import { runtime } from "./module.js";

export interface Claims {
  /** Each a phrase, a sentence or a whole narrative. An entry that is no text is unchecked. */
  claims: readonly unknown[];
  /** What the analysis computed, or one table. A text is JSON, YAML, CSV or a Markdown table. */
  findings?: Findings | Table | Rows | string | null | undefined;
}

export type ClaimOptions = Pick<Options, "config">;

/**
 * Finds the words that the figures contradict. Findings that cannot be read throw a `TypeError` that names the cause,
 * as wrong options do.
 */
export function checkClaims(input: Claims, options?: ClaimOptions): ClaimCheck {
  return runtime.ask((engine) => engine.checkClaims(...claimArguments(input, options)));
}

/** The same check sentence by sentence, with the series and pairs in question, ready to plot. */
export function explainClaims(input: Claims, options?: ClaimOptions): ClaimExplanation {
  return runtime.ask((engine) => engine.explainClaims(...claimArguments(input, options)));
}

/** The texts that `runValidationStep` checks in an input, which is given as JSON or YAML. Any other text has none. */
export function stepClaims(input: string): { path: string; text: string }[] {
  return runtime.ask((engine) => engine.stepClaims(textOf(input, "The input")));
}

function claimArguments(
  input: Claims,
  options?: ClaimOptions,
): [claims: string[], findings: string, options: OptionTexts] {
  const { claims, findings } = fieldsOf(input, ["claims", "findings"], "The input");
  const texts = itemsOf(claims)?.map((claim) => (typeof claim === "string" ? claim : ""));
  if (!texts) throw new TypeError("The claims must be a list, as in { claims: [text], findings }.");
  const stray = "findings" in input ? undefined : Object.keys(input).find((key) => key !== "claims");
  if (stray) throw new TypeError(`The input has ${JSON.stringify(stray)}, but no "findings".`);
  return [texts, findingsText(findings), optionTexts(options)];
}

function findingsText(findings: unknown): string {
  if (isText(findings)) return textOf(findings, "The findings");
  if (findings == null) return "null";
  expectObject(findings, "The findings");
  return lenientJson(Array.isArray(findings) ? findings : picked(findings, FINDINGS_KEYS));
}
