export type Encoding = "utf-8" | "utf-16le" | "utf-16be";

export interface TextFile {
  name: string;
  text: string;
  /** UTF-8 by default. */
  encoding?: Encoding;
}

/** Its message is for the author. */
export class FileRefusal extends Error {}

const BOM = "\ufeff";

/** What is neither UTF-8 nor UTF-16 with a byte order mark is refused: saving it again would corrupt it. */
export async function readTextFile(file: File, name = file.name): Promise<TextFile> {
  try {
    const bytes = new Uint8Array(await file.arrayBuffer());
    const encoding = encodingOf(bytes);
    // The mark is kept, so that saving changes only what was edited.
    return { name, text: new TextDecoder(encoding, { fatal: true, ignoreBOM: true }).decode(bytes), encoding };
  } catch (cause) {
    throw new FileRefusal(`${name} could not be read as a text file. Save it as UTF-8.`, { cause });
  }
}

export function downloadTextFile(file: TextFile): void {
  const link = document.createElement("a");
  // With a text type, browsers add ".txt" to names that they do not know.
  link.href = URL.createObjectURL(new Blob([encoded(file)], { type: "application/octet-stream" }));
  link.download = file.name;
  link.click();
  URL.revokeObjectURL(link.href);
}

function encodingOf([first, second]: Uint8Array): Encoding {
  if (first === 0xff && second === 0xfe) return "utf-16le";
  return first === 0xfe && second === 0xff ? "utf-16be" : "utf-8";
}

function encoded({ text, encoding = "utf-8" }: TextFile): BlobPart {
  if (encoding === "utf-8") return text;
  // Without its mark, nothing would read the file as UTF-16.
  const marked = text.startsWith(BOM) ? text : BOM + text;
  const units = new DataView(new ArrayBuffer(2 * marked.length));
  for (let at = 0; at < marked.length; at++) units.setUint16(2 * at, marked.charCodeAt(at), encoding === "utf-16le");
  return units;
}
