import { packageEntrypoint } from "flowvet";
import { FileRefusal, readTextFile, type TextFile } from "../text-files";
import { MANIFEST, packageText } from "./open-package";

/** The whole package is checked on each edit, and must fit in local storage. */
const MOST = { files: 500, mebibytes: 2 };
/** So that dropping a home folder by mistake ends soon. */
const MOST_DROPPED_ENTRIES = 10_000;

export interface Folder {
  name: string;
  /** By their paths within the folder. */
  files: ReadonlyMap<string, File>;
}

const isPassedOver = (name: string) => /^(\..*|__pycache__|node_modules|site-packages|venv)$/s.test(name);

export function chosenFolder(chosen: readonly File[]): Folder {
  const files = new Map<string, File>();
  for (const file of chosen) {
    const parts = file.webkitRelativePath.split("/").slice(1);
    if (!parts.some(isPassedOver)) files.set(parts.join("/"), file);
  }
  return { name: chosen[0]?.webkitRelativePath.split("/")[0] ?? "The folder", files };
}

export async function droppedFolder(root: FileSystemDirectoryEntry): Promise<Folder> {
  const files = new Map<string, File>();
  const found: [path: string, entry: FileSystemEntry][] = [["", root]];
  for (const [path, entry] of found) {
    if (found.length > MOST_DROPPED_ENTRIES) throw new FileRefusal(`${root.name} is too large for a package.`);
    if (entry.isFile) {
      // A link that leads nowhere is listed, but is no file.
      const file = await fileOf(entry as FileSystemFileEntry);
      if (file) files.set(path, file);
      continue;
    }
    for await (const inner of entriesOf(entry as FileSystemDirectoryEntry)) {
      if (!isPassedOver(inner.name)) found.push([path ? `${path}/${inner.name}` : inner.name, inner]);
    }
  }
  return { name: root.name, files };
}

/** The folder as one JSON map. It is refused rather than opened in part, which would give another verdict. */
export async function readFolder({ name, files }: Folder): Promise<TextFile> {
  const manifest = files.get(MANIFEST);
  const tooLarge = `${name} is too large: the studio reads up to ${MOST.files} files and ${MOST.mebibytes} MiB in all.`;
  const expectRoomFor = (wanted: File[]) => {
    const bytes = wanted.reduce((sum, file) => sum + file.size, 0);
    if (wanted.length > MOST.files || bytes > MOST.mebibytes << 20) throw new FileRefusal(tooLarge);
  };

  // Without a manifest, the graph is a workflow by itself.
  const graph = manifest ? undefined : files.get("graph.yaml");
  if (graph) return readTextFile(graph);
  if (manifest) expectRoomFor([manifest]);
  const entrypoint = manifest && packageEntrypoint({ [MANIFEST]: await textOf(MANIFEST, manifest) });
  const wanted = [...files].filter(([path]) => /\.(ya?ml|py)$/.test(path) || path === entrypoint);
  if (!wanted.some(([path]) => path.endsWith(".yaml"))) {
    throw new FileRefusal(`${name} is not a package: it has no ${MANIFEST}.`);
  }
  expectRoomFor(wanted.map(([, file]) => file));
  wanted.sort(([one], [other]) => (one < other ? -1 : 1));
  const texts = await Promise.all(wanted.map(async ([path, file]) => [path, await textOf(path, file)]));
  return { name: `${name}.json`, text: packageText(Object.fromEntries(texts)) };
}

async function textOf(path: string, file: File): Promise<string> {
  return (await readTextFile(file, path)).text;
}

function fileOf(entry: FileSystemFileEntry): Promise<File | undefined> {
  return new Promise((resolve) => entry.file(resolve, () => resolve(undefined)));
}

/** Browsers list a folder in batches, of which the last is empty. */
async function* entriesOf(folder: FileSystemDirectoryEntry): AsyncGenerator<FileSystemEntry> {
  const reader = folder.createReader();
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, () => reject(new FileRefusal(`The folder ${folder.name} could not be read.`))),
    );
    if (batch.length === 0) return;
    yield* batch;
  }
}
