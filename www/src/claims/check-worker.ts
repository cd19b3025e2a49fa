// Runs the check off the page's thread, so that a long narrative never holds up typing.
import { explainClaims, init } from "flowvet/runtime";
import { NOT_LOADED, type Reply, type Texts } from "./messages";
import { textsOfStepInput } from "./step-input";

self.addEventListener("message", async ({ data }: MessageEvent<Texts>) => self.postMessage(await answer(data)));

async function answer({ narrative, findings }: Texts): Promise<Reply> {
  try {
    await init();
  } catch (error) {
    return { kind: "failed", what: NOT_LOADED, why: String(error) };
  }
  try {
    const inFindings = textsOfStepInput(findings);
    const claims = [{ text: narrative }, ...inFindings.others];
    const explanation = explainClaims({
      claims: claims.map(({ text }) => text),
      findings: findings.trim() ? findings : null,
    });
    const narrativeOfNarrative = textsOfStepInput(narrative).narrative;
    return {
      kind: "checked",
      checked: { claims, explanation, narrativeOfFindings: inFindings.narrative, narrativeOfNarrative },
    };
  } catch (error) {
    if (error instanceof TypeError) return { kind: "unreadable", message: error.message, findings };
    return { kind: "failed", what: "The checker stopped.", why: String(error) };
  }
}
