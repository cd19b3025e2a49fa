import { useRef, useState } from "react";
import type { Draft } from "../draft/draft";
import { draftsAside } from "../draft/storage";
import { useDraft } from "../draft/useDraft";
import { EMPTY_BLOCKS, EMPTY_GRAPH, EXAMPLES } from "../examples/examples";
import { FileButton } from "../widgets/FileButton";
import { IconButton } from "../widgets/IconButton";
import { Menu } from "../widgets/Menu";
import { Brand } from "./Brand";
import { FolderInput } from "./FolderInput";
import type { Opener } from "./opener";
import { PageLinks } from "./PageLinks";
import { PasteDialog } from "./PasteDialog";
import { ThemeButton } from "./ThemeButton";

interface Props {
  draft: Draft;
  opener: Opener;
  showsSource: boolean;
  onShowSource: (shown: boolean) => void;
  onShowEnvironment: () => void;
}

export function Toolbar({ draft, opener, showsSource, onShowSource, onShowEnvironment }: Props) {
  const fileName = useDraft(draft, "fileName");
  const unsaved = useDraft(draft, "unsaved");
  const canUndo = useDraft(draft, "canUndo");
  const canRedo = useDraft(draft, "canRedo");
  const environment = useDraft(draft, "environment");
  const [isPasting, setIsPasting] = useState(false);
  const folderInput = useRef<HTMLInputElement>(null);

  const beginnings = [
    { title: "Graph workflow", note: "Steps that wait for one another", choose: () => opener.open(EMPTY_GRAPH) },
    { title: "Block workflow", note: "Blocks that run in order", choose: () => opener.open(EMPTY_BLOCKS) },
    { title: "From pasted text…", note: "YAML or JSON, of any format", choose: () => setIsPasting(true) },
    { title: "From a folder…", note: "A package, with its workflow.yaml", choose: () => folderInput.current?.click() },
  ];
  const [aside, setAside] = useState(draftsAside);
  const left = aside.map((one, place) => ({
    title: `Go on with ${one.draft.fileName}`,
    note: `Unsaved work from another tab${aside.length > 1 ? ` (${place + 1})` : ""}`,
    choose: () => opener.resume(one),
  }));
  const examples = EXAMPLES.map(({ title, note, file }) => ({ title, note, choose: () => opener.openExample(file) }));

  return (
    <>
      <header className="toolbar">
        <Brand />
        <Menu label="New" items={[...beginnings, ...left]} onOpen={() => setAside(draftsAside())} />
        <Menu label="Examples" items={examples} />
        <FileButton label="Open…" onPick={(file) => void opener.openFile(file)} />
        <button type="button" className={unsaved ? "primary" : undefined} onClick={() => draft.save()}>
          Save
        </button>
        <div className="file">
          <span className="file-name" title={fileName}>
            {fileName}
          </span>
          {unsaved && <span className="unsaved">Unsaved changes</span>}
        </div>
        <IconButton icon="undo" label="Undo" disabled={!canUndo} onClick={() => draft.undo()} />
        <IconButton icon="redo" label="Redo" disabled={!canRedo} onClick={() => draft.redo()} />
        <button type="button" aria-pressed={showsSource} onClick={() => onShowSource(!showsSource)}>
          Source
        </button>
        <button type="button" className="environment-button" aria-haspopup="dialog" onClick={onShowEnvironment}>
          Environment: {environment?.name ?? "none"}
        </button>
        <PageLinks current="workflow" />
        <ThemeButton />
        {/* A canvas can have a thousand stops for the Tab key. */}
        <button type="button" className="skip" onClick={() => document.getElementById("problems")?.focus()}>
          Skip to the problems
        </button>
      </header>
      <FolderInput ref={folderInput} opener={opener} />
      {isPasting && <PasteDialog opener={opener} onClose={() => setIsPasting(false)} />}
    </>
  );
}
