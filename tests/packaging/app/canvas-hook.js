import { useFlowvet } from "flowvet/canvas/react";
import { settleHook } from "./settle-hook.js";

// Nothing here calls `init`, and `flowvet/canvas` comes late, so the hook alone must have loaded the module that they share.
globalThis.afterHook = async () => {
  await settleHook(useFlowvet);
  const { validate } = await import("flowvet/canvas");
  return validate("[").issues[0].rule;
};
