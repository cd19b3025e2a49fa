import { type Options, toJson } from "../arguments.js";
import type { ClaimCheck, ClaimExplanation } from "../generated/types.js";
import { runtime } from "./module.js";

export interface Claims {
  /** Each a phrase, a sentence or a whole narrative. An entry that is no text is unchecked. */
  claims: readonly unknown[];
  /** What the analysis computed, as an object or as JSON or YAML text. */
  findings?: object | string | null | undefined;
}

export type ClaimOptions = Pick<Options, "config">;

/** Finds the words that the figures contradict. */
export function checkClaims(input: Claims, options?: ClaimOptions): ClaimCheck {
  return JSON.parse(runtime.call((engine) => engine.checkClaims(...claimArguments(input, options))));
}

/** The same check sentence by sentence, with the series and pairs in question, ready to plot. */
export function explainClaims(input: Claims, options?: ClaimOptions): ClaimExplanation {
  return JSON.parse(runtime.call((engine) => engine.explainClaims(...claimArguments(input, options))));
}

function claimArguments({ claims, findings }: Claims, options: ClaimOptions | undefined): [string[], string, string] {
  const texts = Array.isArray(claims) ? Array.from(claims, (claim) => (typeof claim === "string" ? claim : "")) : [];
  return [
    texts,
    typeof findings === "string" ? findings : toJson(findings, "The findings"),
    toJson(options, "The options"),
  ];
}
