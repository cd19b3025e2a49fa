import type { Draft } from "../draft/draft";
import { useDraft } from "../draft/useDraft";
import { FIRST_EXAMPLE } from "../examples/examples";
import { FileButton } from "../widgets/FileButton";
import type { Opener } from "./opener";

/** Shown until some other workflow than the first example is opened. */
export function Welcome({ draft, opener }: { draft: Draft; opener: Opener }) {
  const isFirst = useDraft(draft, "fileName") === FIRST_EXAMPLE.name;
  if (useDraft(draft, "opening") > 0 || !isFirst) return null;
  return (
    <section className="welcome" aria-label="Your own workflow">
      <p>
        <strong>Drop your workflow here</strong> to see why it will not run: Dify, n8n, Flowise, Langflow and more.
        Nothing leaves this browser.
      </p>
      <FileButton label="Choose a file" onPick={(file) => void opener.openFile(file)} />
    </section>
  );
}
