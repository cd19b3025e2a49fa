import { useEffect, useState } from "react";

/** Takes a file dropped anywhere on the page. True while one is held over it. */
export function useFileDrop(onDrop: (file: File) => void): boolean {
  const [fileIsOver, setFileIsOver] = useState(false);

  useEffect(() => {
    const listening = new AbortController();
    const listen = (type: "dragover" | "dragleave" | "drop", handle: (event: DragEvent) => void) => {
      const handleFiles = (event: DragEvent) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        // Otherwise the browser leaves the page to show the file.
        event.preventDefault();
        handle(event);
      };
      window.addEventListener(type, handleFiles, { signal: listening.signal });
    };

    listen("dragover", () => setFileIsOver(true));
    listen("dragleave", (event) => setFileIsOver(event.relatedTarget !== null));
    listen("drop", (event) => {
      setFileIsOver(false);
      const file = event.dataTransfer?.files[0];
      if (file) onDrop(file);
    });
    return () => listening.abort();
  }, [onDrop]);

  return fileIsOver;
}
