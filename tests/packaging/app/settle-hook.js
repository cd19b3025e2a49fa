import { createElement, useEffect } from "react";
import { createRoot } from "react-dom/client";

function Flow({ useFlowvet, onSettled }) {
  const { report, error } = useFlowvet([], []);
  useEffect(() => {
    if (report || error) onSettled();
  });
  return null;
}

/** Resolves when the hook has a report or an error. */
export function settleHook(useFlowvet) {
  return new Promise((onSettled) =>
    createRoot(document.createElement("div")).render(createElement(Flow, { useFlowvet, onSettled })),
  );
}
