import { load } from "flowvet";
import type { Draft } from "../draft/draft";
import type { NamedEnvironment } from "../draft/state";
import type { draftsAside } from "../draft/storage";
import { isOwn } from "../environment/changes";
import { exampleEnvironment } from "../examples/examples";
import { type Folder, readFolder } from "../package/folders";
import { parsePackage } from "../package/open-package";
import { FileRefusal, readTextFile, type TextFile } from "../text-files";

/** An opening that waits for the author's word on their unsaved work. */
export interface WaitingOpening {
  name: string;
  proceed: () => void;
}

export const NOT_A_WORKFLOW = "The pasted text is not a workflow in YAML or JSON.";

/** Every way to another workflow, so that none of them can skip the question about unsaved work. */
export class Opener {
  readonly #draft: Draft;
  readonly #ask: (opening: WaitingOpening) => void;

  constructor(draft: Draft, ask: (opening: WaitingOpening) => void) {
    this.#draft = draft;
    this.#ask = ask;
  }

  open(file: TextFile): void {
    this.#replace(file.name, null, () => this.#draft.open(file));
  }

  openExample(example: TextFile): void {
    this.#replace(example.name, exampleEnvironment(), () => this.#draft.open(example));
  }

  resume({ draft: left, forget }: ReturnType<typeof draftsAside>[number]): void {
    this.#replace(left.fileName, left.environment, () => {
      this.#draft.resume(left);
      forget();
    });
  }

  openFile(file: File): Promise<void> {
    return this.#openOnceRead(readTextFile(file));
  }

  openFolder(folder: Folder | Promise<Folder>): Promise<void> {
    return this.#openOnceRead(Promise.resolve(folder).then(readFolder));
  }

  /** Says whether the text was taken for a workflow. */
  openPasted(text: string): boolean {
    if (load(text).format === null && !parsePackage(text)) return false;
    const name = text.trimStart().startsWith("{") ? "pasted.json" : "pasted.yaml";
    // No file holds this text yet, so it counts as unsaved.
    this.#replace(name, null, () => this.#draft.open({ name, text }, { isSaved: false }));
    return true;
  }

  async #openOnceRead(reading: Promise<TextFile>): Promise<void> {
    try {
      this.open(await reading);
    } catch (error) {
      if (!(error instanceof FileRefusal)) throw error;
      this.#draft.refuse(error.message);
    }
  }

  #replace(name: string, itsEnvironment: NamedEnvironment | null, open: () => void): void {
    const proceed = () => {
      open();
      // The author's own environment stays. That of the examples would misjudge any other workflow.
      const { environment } = this.#draft.state();
      if (!isOwn(environment) && environment !== itsEnvironment) this.#draft.setEnvironment(itsEnvironment);
    };
    const { unsaved, isArranged } = this.#draft.state();
    if (unsaved || isArranged) this.#ask({ name, proceed });
    else proceed();
  }
}
