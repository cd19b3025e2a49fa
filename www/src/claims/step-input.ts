import type { Claim } from "./messages";

/** The texts that the validation step would check, if `text` is its input as JSON. */
export function textsOfStepInput(text: string): { narrative: string | undefined; others: Claim[] } {
  const input = parse(text);
  const narrative = input?.explanation?.narrative;
  return {
    // Line ends as the editor holds them.
    narrative: isText(narrative) ? narrative.replace(/\r\n?/g, "\n") : undefined,
    others: [
      ...numbered("Key point", input?.explanation?.keyPoints),
      ...numbered("Correlation insight", input?.correlation?.insights),
    ],
  };
}

interface StepInput {
  explanation?: { narrative?: unknown; keyPoints?: unknown } | null;
  correlation?: { insights?: unknown } | null;
}

function parse(text: string): StepInput | null {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

function numbered(noun: string, list: unknown): Claim[] {
  if (!Array.isArray(list)) return [];
  return list.flatMap((text, index) => (isText(text) ? [{ text, origin: `${noun} ${index + 1}` }] : []));
}

function isText(value: unknown): value is string {
  return typeof value === "string" && value.trim() !== "";
}
