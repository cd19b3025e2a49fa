import { type Location, type PackageFiles, packageEntrypoint, packageFiles } from "flowvet";

export const MANIFEST = "workflow.yaml";

export interface OpenPackage {
  files: PackageFiles;
  /** The graph's path, which may have no file yet. Null while the manifest names none. */
  entrypoint: string | null;
}

/** Null unless the text is a JSON map of paths to texts, all within the folder. */
export function parsePackage(text: string): OpenPackage | null {
  // A map in YAML stays text, since saving a package writes JSON.
  const files = /^\s*\{\s*"/.test(text) ? packageFiles(text) : null;
  return files && { files, entrypoint: packageEntrypoint(files) };
}

export function packageText(files: PackageFiles): string {
  return `${JSON.stringify(files, null, 2)}\n`;
}

/** A file that is absent is empty, so that typing makes it. */
export function fileText({ files }: OpenPackage, path: string | null): string {
  return path !== null && Object.hasOwn(files, path) ? (files[path] ?? "") : "";
}

export function graphText(open: OpenPackage): string {
  return fileText(open, open.entrypoint);
}

/** The same object if nothing changes. */
export function withFile(open: OpenPackage, path: string | null, text: string): OpenPackage {
  if (path === null || fileText(open, path) === text) return open;
  const files = { ...open.files, [path]: text };
  return { files, entrypoint: path === MANIFEST ? packageEntrypoint(files) : open.entrypoint };
}

/** The manifest, the graph, and then the rest by path. */
export function pathsOf({ files, entrypoint }: OpenPackage): string[] {
  return [...new Set([MANIFEST, entrypoint ?? MANIFEST, ...Object.keys(files).sort()])];
}

/** Such an issue's `path` points into its own file, and means nothing in the graph. */
export function isBesideGraph(open: OpenPackage | null, { location }: { location: Location | null }): boolean {
  return open !== null && (location?.file ?? open.entrypoint) !== open.entrypoint;
}
