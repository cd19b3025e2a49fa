import type { Draft } from "../draft/draft";
import { useDraft } from "../draft/useDraft";
import { fileText, pathsOf } from "../package/open-package";
import { downloadTextFile } from "../text-files";

/** Chooses which of a package's files the source view shows. */
export function FileBar({ draft, shownFile }: { draft: Draft; shownFile: string }) {
  const open = useDraft(draft, "package");
  if (!open) return null;

  const download = () =>
    downloadTextFile({ name: shownFile.slice(shownFile.lastIndexOf("/") + 1), text: fileText(open, shownFile) });
  return (
    <div className="file-bar">
      <select aria-label="File of the package" value={shownFile} onChange={({ target }) => draft.show(target.value)}>
        {[...new Set([...pathsOf(open), shownFile])].map((path) => (
          <option key={path} value={path}>
            {Object.hasOwn(open.files, path) ? path : `${path} (absent)`}
          </option>
        ))}
      </select>
      <button type="button" onClick={download}>
        Download this file
      </button>
    </div>
  );
}
