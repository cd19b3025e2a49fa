import { useFlowvet } from "flowvet/react";
import { createElement, useEffect } from "react";
import { createRoot } from "react-dom/client";

function Flow({ onSettled }) {
  const { report, error } = useFlowvet([], []);
  useEffect(() => {
    if (report || error) onSettled();
  });
  return null;
}

// Nothing here calls `init`, and `flowvet` comes late, so the hook alone must have loaded the module that they share.
globalThis.afterHook = async () => {
  await new Promise((onSettled) =>
    createRoot(document.createElement("div")).render(createElement(Flow, { onSettled })),
  );
  const { validate } = await import("flowvet");
  return validate("[").issues[0].rule;
};
