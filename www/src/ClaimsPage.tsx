import { lazy, Suspense } from "react";
import { Brand } from "./frame/Brand";
import { PageLinks } from "./frame/PageLinks";
import { ThemeButton } from "./frame/ThemeButton";
import { LoadFailure } from "./widgets/LoadFailure";

const Bench = lazy(() =>
  import("./claims/Bench").then(
    ({ Bench }) => ({ default: Bench }),
    // A browser remembers a failed import until the page is loaded again.
    (error: unknown) => ({
      default: () => (
        <main className="pane">
          <LoadFailure
            what="The Claims page could not be loaded."
            why={String(error)}
            onRetry={() => location.reload()}
          />
        </main>
      ),
    }),
  ),
);

/** Only the frame: all under `claims/` is loaded when this is first shown. */
export function ClaimsPage() {
  return (
    <div className="studio">
      <header className="toolbar">
        <Brand />
        <p className="purpose">Hold a narrative against its data</p>
        <PageLinks current="claims" />
        <ThemeButton />
      </header>
      <Suspense fallback={<main className="loading">Loading the Claims page…</main>}>
        <Bench />
      </Suspense>
    </div>
  );
}
