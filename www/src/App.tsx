import { useEffect, useState } from "react";
import { ClaimsPage } from "./ClaimsPage";
import type { Draft } from "./draft/draft";
import { usePage } from "./frame/pages";
import { WorkflowPage } from "./WorkflowPage";

export function App({ draft }: { draft: Draft }) {
  const page = usePage();
  // Once shown, the workflow stays mounted, so that its view and half-typed fields are there on return.
  const [keepsWorkflow, setKeepsWorkflow] = useState(false);
  if (page === "workflow" && !keepsWorkflow) setKeepsWorkflow(true);
  useEffect(() => {
    document.title = page === "claims" ? "Claims · flowvet studio" : "flowvet studio";
  }, [page]);

  return (
    <>
      {page === "claims" && <ClaimsPage />}
      {keepsWorkflow && <WorkflowPage draft={draft} isShown={page === "workflow"} />}
    </>
  );
}
