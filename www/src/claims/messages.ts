// What the page and its worker say to each other.
import type { ClaimExplanation } from "flowvet/runtime";

export interface Texts {
  narrative: string;
  findings: string;
}

export interface Claim {
  text: string;
  /** Where in the findings it stands. The narrative has none. */
  origin?: string;
}

export interface Checked {
  /** The narrative comes first. */
  claims: Claim[];
  explanation: ClaimExplanation;
  /** The narrative inside the findings, if they are a whole step input. */
  narrativeOfFindings: string | undefined;
  /** The same, if a step input stands in the narrative's place. */
  narrativeOfNarrative: string | undefined;
}

export type Reply =
  | { kind: "checked"; checked: Checked }
  | { kind: "unreadable"; message: string; findings: string }
  | { kind: "failed"; what: string; why: string };

export const NOT_LOADED = "The checker could not be loaded.";
