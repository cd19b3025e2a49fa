export interface WorkflowFile {
  name: string;
  text: string;
}

/** Undefined if the file is not UTF-8 text: saving it again would corrupt it. */
export async function readWorkflowFile(file: File): Promise<WorkflowFile | undefined> {
  // A byte order mark is kept, so that saving changes only what was edited.
  const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
  try {
    return { name: file.name, text: decoder.decode(await file.arrayBuffer()) };
  } catch {
    return undefined;
  }
}

export function downloadWorkflowFile({ name, text }: WorkflowFile): void {
  const link = document.createElement("a");
  // With a text type, browsers add ".txt" to names that they do not know.
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  URL.revokeObjectURL(link.href);
}
