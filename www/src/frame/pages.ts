import { useSyncExternalStore } from "react";

export const PAGES = {
  workflow: { title: "Workflow", hash: "#workflow" },
  claims: { title: "Claims", hash: "#claims" },
};

export type Page = keyof typeof PAGES;

/** Any other address shows the workflow, and is left as it is. */
export function usePage(): Page {
  return useSyncExternalStore(subscribe, () => (location.hash === PAGES.claims.hash ? "claims" : "workflow"));
}

function subscribe(listener: () => void): () => void {
  window.addEventListener("hashchange", listener);
  return () => window.removeEventListener("hashchange", listener);
}
