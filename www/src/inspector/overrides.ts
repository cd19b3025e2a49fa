import { LiveWorkflow, type PackageFiles } from "flowvet";
import { isValues } from "./subject";

interface Override {
  path: string;
  /** The step's fields that it replaces. None if the file cannot be read. */
  keys: string[];
}

/** The file that is laid over a top-level step. This is only to tell the author: the engine applies it by itself. */
export function overrideOf(files: PackageFiles, stepId: string): Override | undefined {
  // Of two files for one step, the later wins.
  for (const path of Object.keys(files).sort().reverse()) {
    const stem = /^agents\/([^/]*)\.yaml$/.exec(path)?.[1];
    if (stem === undefined) continue;
    const { id, ...fields } = fieldsOf(files[path] ?? "");
    if ((String(id ?? "") || stem) === stepId) return { path, keys: Object.keys(fields) };
  }
  return undefined;
}

function fieldsOf(text: string) {
  const document = new LiveWorkflow(text, { format: "graph" });
  try {
    const fields = document.workflow();
    return isValues(fields) ? fields : {};
  } finally {
    document.free();
  }
}
