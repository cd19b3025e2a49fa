import { useEffect, useState } from "react";
import { droppedFolder } from "../package/folders";
import type { Opener } from "./opener";

/** Opens a file or a folder that is dropped anywhere on the page, and says so while one is held over it. */
export function FileDrop({ opener }: { opener: Opener }) {
  const [fileIsOver, setFileIsOver] = useState(false);

  useEffect(() => {
    const listening = new AbortController();
    const listen = (type: "dragover" | "dragleave" | "drop", handle: (event: DragEvent) => void) => {
      const handleFiles = (event: DragEvent) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        // Otherwise the browser leaves the page to show the file, or an editor inserts its text.
        event.preventDefault();
        event.stopPropagation();
        if (!document.querySelector("dialog[open]")) handle(event);
      };
      window.addEventListener(type, handleFiles, { capture: true, signal: listening.signal });
    };

    listen("dragover", () => setFileIsOver(true));
    listen("dragleave", (event) => setFileIsOver(event.relatedTarget !== null));
    listen("drop", (event) => {
      setFileIsOver(false);
      const file = event.dataTransfer?.files[0];
      const entry =
        event.dataTransfer && [...event.dataTransfer.items].find(({ kind }) => kind === "file")?.webkitGetAsEntry();
      if (entry?.isDirectory) void opener.openFolder(droppedFolder(entry as FileSystemDirectoryEntry));
      else if (file) void opener.openFile(file);
    });
    return () => listening.abort();
  }, [opener]);

  return fileIsOver && <div className="drop-target">Drop a workflow or a package's folder to open it</div>;
}
