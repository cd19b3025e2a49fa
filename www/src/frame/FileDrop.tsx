import { useEffect, useEffectEvent, useState } from "react";
import { droppedFolder } from "../package/folders";

interface Props {
  hint: string;
  onFile: (file: File) => void;
  onFolder?: (folder: ReturnType<typeof droppedFolder>) => void;
}

/** Takes a file or a folder that is dropped anywhere on the page, and says so while one is held over it. */
export function FileDrop({ hint, onFile, onFolder }: Props) {
  const [fileIsOver, setFileIsOver] = useState(false);
  const take = useEffectEvent((dropped: DataTransfer | null) => {
    const file = dropped?.files[0];
    const entry = dropped && [...dropped.items].find(({ kind }) => kind === "file")?.webkitGetAsEntry();
    if (entry?.isDirectory) onFolder?.(droppedFolder(entry as FileSystemDirectoryEntry));
    else if (file) onFile(file);
  });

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
      take(event.dataTransfer);
    });
    return () => listening.abort();
  }, []);

  return fileIsOver && <div className="drop-target">{hint}</div>;
}
