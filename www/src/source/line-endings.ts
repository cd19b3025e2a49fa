import type { ChangeSet } from "@codemirror/state";

// CodeMirror knows one kind of line break. The file keeps its own, even if they are mixed, and its byte order mark.

const BOM = "\ufeff";

export function asShown(file: string): string {
  return file.slice(file.startsWith(BOM) ? 1 : 0).replace(/\r\n?/g, "\n");
}

/** Makes in the file the changes that were made to `asShown(file)`. New lines end as its first one does. */
export function withChanges(file: string, changes: ChangeSet): string {
  const lineBreak = /\r\n?|\n/.exec(file)?.[0] ?? "\n";
  let hidden = file.startsWith(BOM) ? 1 : 0;
  let nextPair = file.indexOf("\r\n");
  const inFile = (shown: number) => {
    for (; nextPair !== -1 && nextPair < shown + hidden; hidden++) nextPair = file.indexOf("\r\n", nextPair + 2);
    return shown + hidden;
  };

  let [result, copied] = ["", 0];
  changes.iterChanges((from, to, _newFrom, _newTo, inserted) => {
    result += file.slice(copied, inFile(from)) + inserted.sliceString(0, inserted.length, lineBreak);
    copied = inFile(to);
  });
  return result + file.slice(copied);
}
