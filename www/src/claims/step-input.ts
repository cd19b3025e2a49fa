import { stepClaims } from "flowvet/runtime";
import type { Claim } from "./messages";

const NOUNS: Record<string, string> = { keyPoints: "Key point", insights: "Correlation insight", summary: "Summary" };

/** The texts that the validation step would check, if `text` is its input. */
export function textsOfStepInput(text: string): { narrative: string | undefined; others: Claim[] } {
  const claims = stepClaims(text);
  const narrative = claims.find(({ path }) => path === "explanation.narrative");
  return {
    // Line ends as the editor holds them.
    narrative: narrative?.text.replace(/\r\n?/g, "\n"),
    others: claims.filter((claim) => claim !== narrative).map(({ path, text }) => ({ text, origin: originOf(path) })),
  };
}

/** "Key point 2" for `explanation.keyPoints[1]`. */
function originOf(path: string): string {
  const [, key = "", index] = path.split(/[.[\]]/);
  const noun = NOUNS[key] ?? path;
  return index ? `${noun} ${Number(index) + 1}` : noun;
}
