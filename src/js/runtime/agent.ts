// Waiting for an agent. What its reply means is the engine's business.
import type { Agent, AgentPayload } from "./step-types.js";

export type Reply = { kind: "answered"; answer: unknown } | { kind: "failed"; error: unknown } | { kind: "timedOut" };

/** `setTimeout` fires at once for anything longer. It is nearly 25 days. */
const LONGEST_DELAY_MS = 2 ** 31 - 1;

/** Never rejects, and leaves no timer behind. */
export async function ask(agent: Agent, payload: AgentPayload, timeoutMs: number): Promise<Reply> {
  const controller = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  const timeUp = new Promise<Reply>((resolve) => {
    timer = setTimeout(resolve, Math.min(timeoutMs, LONGEST_DELAY_MS), { kind: "timedOut" });
  });
  const reply = await Promise.race([replyOf(agent, payload, controller.signal), timeUp]);
  clearTimeout(timer);
  if (reply.kind === "timedOut") controller.abort(new DOMException("The agent timed out.", "TimeoutError"));
  return reply;
}

async function replyOf(agent: Agent, payload: AgentPayload, signal: AbortSignal): Promise<Reply> {
  try {
    return { kind: "answered", answer: await agent(payload, { signal }) };
  } catch (error) {
    return { kind: "failed", error };
  }
}
