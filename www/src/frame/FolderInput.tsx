import type { ChangeEvent, Ref } from "react";
import { chosenFolder } from "../package/folders";
import type { Opener } from "./opener";

/** Unseen. A click on it asks for a package's folder. */
export function FolderInput({ ref, opener }: { ref: Ref<HTMLInputElement>; opener: Opener }) {
  function takeChosen({ target }: ChangeEvent<HTMLInputElement>) {
    void opener.openFolder(chosenFolder([...(target.files ?? [])]));
    // Without this, choosing the same folder again would not be a change.
    target.value = "";
  }

  // React's types lack the attribute, though every browser has it.
  return <input ref={ref} type="file" hidden onChange={takeChosen} {...{ webkitdirectory: "" }} />;
}
