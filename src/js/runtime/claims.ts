import { isText, type Options, optionsJson, textOf } from "../arguments.js";
import type { ClaimCheck, ClaimExplanation } from "../generated/types.js";
import { propertyOf } from "../plain-data.js";
import { FINDINGS_KEYS, type Findings } from "./findings.js";
import { itemsOf, picked, withJson } from "./lenient-json.js";
import { runtime } from "./module.js";

export interface Claims {
  /** Each a phrase, a sentence or a whole narrative. An entry that is no text is unchecked. */
  claims: readonly unknown[];
  /** What the analysis computed, as an object or as JSON or YAML text. */
  findings?: Findings | string | null | undefined;
}

export type ClaimOptions = Pick<Options, "config">;

/**
 * Finds the words that the figures contradict. No content makes it throw: findings that cannot be read count as
 * absent. Wrong options throw a `TypeError`.
 */
export function checkClaims(input: Claims, options?: ClaimOptions): ClaimCheck {
  const check = engineCall("checkClaims", input, options);
  try {
    return JSON.parse(withFindings(input, check));
  } catch (error) {
    // If the options are at fault, the second call throws as well.
    if (error instanceof TypeError) return JSON.parse(check("null"));
    throw error;
  }
}

/**
 * The same check sentence by sentence, with the series and pairs in question, ready to plot. It is made for editors,
 * so findings in text that does not parse throw a `TypeError` that says where.
 */
export function explainClaims(input: Claims, options?: ClaimOptions): ClaimExplanation {
  return JSON.parse(withFindings(input, engineCall("explainClaims", input, options)));
}

function engineCall(name: "checkClaims" | "explainClaims", input: Claims, options: ClaimOptions | undefined) {
  const claims = itemsOf(propertyOf(input, "claims")) ?? [];
  const texts = claims.map((claim) => (typeof claim === "string" ? claim : ""));
  const settings = optionsJson(options);
  return (findings: string): string => runtime.call((engine) => engine[name](texts, findings, settings));
}

function withFindings(input: Claims, call: (findings: string) => string): string {
  const findings = propertyOf(input, "findings");
  return isText(findings) ? call(textOf(findings, "The findings")) : withJson(picked(findings, FINDINGS_KEYS), call);
}
