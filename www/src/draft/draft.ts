import { type Edit, EditError, LiveWorkflow, type Outline, type Report, renameInPackage, validate } from "flowvet";
import {
  graphText,
  MANIFEST,
  type OpenPackage,
  packageText,
  parsePackage,
  pathsOf,
  withFile,
} from "../package/open-package";
import { Store } from "../store";
import { downloadTextFile, type TextFile } from "../text-files";
import { follow } from "./following";
import { History } from "./history";
import { shared, shareOutline } from "./sharing";
import { type DraftState, type NamedEnvironment, NO_SELECTION, type Positions, type Selection } from "./state";
import { loadDraft, onStoredElsewhere, type StoredDraft, setAside, storeDraft } from "./storage";
import { movesOf } from "./stored-layout";

/** In a large workflow, the cards follow typing a little after its problems do, since both would not fit in one frame. */
const LAGGING_OUTLINE = { steps: 300, ms: 50 };

type Snapshot = Pick<DraftState, "text" | "package" | "positions" | "isArranged">;

/** What saving writes. */
const wholeText = ({ text, package: open }: Pick<DraftState, "text" | "package">) =>
  open ? packageText(open.files) : text;

/** What the engine can be asked without changing anything. */
export type Questions = Pick<
  LiveWorkflow,
  | "canConnect"
  | "connectTargets"
  | "preview"
  | "completions"
  | "usages"
  | "step"
  | "workflow"
  | "requirements"
  | "form"
  | "cause"
>;

/** The open workflow: the one place that changes it. React reads it with `useDraft`. */
export class Draft {
  #live: LiveWorkflow;
  #package: OpenPackage | null;
  #environment: NamedEnvironment | null;
  #savedText: string;
  #history = new History<Snapshot>();
  readonly #store: Store<DraftState>;
  #outlineTimer: number | undefined;

  /** Goes on with the stored draft, or else starts on `first`. */
  constructor(first: TextFile, firstEnvironment: NamedEnvironment | null = null) {
    const stored = loadDraft();
    const file = stored ? { name: stored.fileName, text: stored.text, encoding: stored.encoding } : first;
    const { text } = file;
    const environment = stored ? stored.environment : firstEnvironment;
    this.#environment = environment;
    this.#package = parsePackage(text);
    this.#live = new LiveWorkflow(this.#workflowText(text), {
      environment: environment?.environment,
    });
    this.#savedText = stored?.savedText ?? wholeText({ text, package: this.#package });
    const state = {
      ...this.#opened(file, 0),
      environment,
      positions: stored?.positions ?? {},
      isArranged: stored?.isArranged ?? false,
    };
    this.#store = new Store({ ...state, unsaved: this.#isUnsaved(state) }, () => this.#save());
    onStoredElsewhere(() => {
      if (this.#state.unsaved || this.#state.isArranged) this.#save(setAside);
    });
  }

  state = (): DraftState => this.#state;

  subscribe = (listener: () => void): (() => void) => this.#store.subscribe(listener);

  get #state(): DraftState {
    return this.#store.state;
  }

  /** Discards the present draft; the caller has asked about unsaved work. A JSON map of files opens as a package. */
  open(file: TextFile, { isSaved = true } = {}): void {
    const { text } = file;
    this.#package = parsePackage(text);
    this.#live.replace(this.#workflowText(text));
    this.#savedText = isSaved ? wholeText({ text, package: this.#package }) : "";
    this.#history = new History();
    this.#change({ ...this.#opened(file, this.#state.opening + 1), positions: {}, isArranged: false });
  }

  /** Goes on with a draft that another tab has left. */
  resume({ fileName: name, text, encoding, savedText, positions, isArranged }: StoredDraft): void {
    this.open({ name, text, encoding });
    this.#savedText = savedText ?? this.#savedText;
    this.#change({ positions, isArranged });
  }

  save(): void {
    this.#writeMoves();
    const text = wholeText(this.#state);
    downloadTextFile({ name: this.#state.fileName, text, encoding: this.#state.encoding });
    this.#savedText = text;
    this.#change({});
  }

  /**
   * Says whether the edit was made; if not, `refusal` says why. Edits of one `burst`, such as typing in one field,
   * are undone together. `positions` are set in the same step of the history.
   */
  edit(edit: Edit, { burst, positions }: { burst?: string; positions?: Positions } = {}): boolean {
    try {
      this.#apply(edit);
    } catch (error) {
      if (!(error instanceof EditError)) throw error;
      this.refuse(error.message);
      return false;
    }
    const isLagging = burst !== undefined && this.#state.outline.steps.length > LAGGING_OUTLINE.steps;
    this.#edited(isLagging ? this.#state.outline : this.#freshOutline(), burst, positions);
    window.clearTimeout(this.#outlineTimer);
    if (isLagging) this.#outlineTimer = window.setTimeout(() => this.#catchUp(), LAGGING_OUTLINE.ms);
    return true;
  }

  /** From the source view. Text that does not parse is taken too. `file` is null without a package. */
  setText(text: string, file: string | null): void {
    this.#package &&= withFile(this.#package, file, text);
    this.#live.replace(this.#workflowText(text));
    this.#edited(this.#freshOutline(), `source ${file}`);
  }

  show(shownFile: string): void {
    this.#store.publish({ shownFile });
  }

  /** Undefined if the question has no answer, as about a step that is gone, or while the text does not parse. */
  ask<Answer>(question: (engine: Questions) => Answer): Answer | undefined {
    try {
      return question(this.#live);
    } catch (error) {
      if (error instanceof EditError) return undefined;
      throw error;
    }
  }

  /** Moving steps validates nothing. With `replace`, the others lose their positions, as for a fresh layout. */
  place(positions: Positions, { replace = false, undoable = true } = {}): void {
    if (undoable) this.#history.record(this.#snapshot());
    const isArranged = this.#state.isArranged || undoable;
    this.#change({ positions: replace ? positions : { ...this.#state.positions, ...positions }, isArranged });
  }

  undo(): void {
    this.#restore(this.#history.undo(this.#snapshot()));
  }

  redo(): void {
    this.#restore(this.#history.redo(this.#snapshot()));
  }

  setEnvironment(environment: NamedEnvironment | null): void {
    this.#live.setEnvironment(environment?.environment ?? {});
    this.#environment = environment;
    this.#change({ environment, report: this.#packageReport() ?? this.#live.report() });
  }

  /** What is not given is cleared. Words in a package bring their file into the source view. */
  select(selection: Partial<Selection>): void {
    const { package: open, shownFile } = this.#state;
    const location = open && selection.words?.location;
    // The inspector's own questions know only the graph, and name no file.
    const wanted = location ? (location.file ?? open.entrypoint) : null;
    this.#store.publish({ selection: { ...NO_SELECTION, ...selection }, shownFile: wanted ?? shownFile });
  }

  refuse(refusal: string | null): void {
    this.#store.publish({ refusal });
  }

  /** Moves reach the file only now, so that they run no rule. */
  #writeMoves(): void {
    const { outline, positions, isArranged, readable } = this.#state;
    if (!outline.drawing || !isArranged || !readable) return;
    // Of two steps with one id, the engine cannot tell which is meant.
    const isKnown = (edit: Edit) =>
      edit.op === "placeStep" && this.ask((engine) => engine.step(edit.step)) !== undefined;
    if (this.edit({ op: "batch", edits: movesOf(outline, positions).filter(isKnown) }))
      this.#change({ positions: {}, isArranged: false });
  }

  #isUnsaved(state: DraftState): boolean {
    return wholeText(state) !== this.#savedText || (state.isArranged && state.outline.drawing !== undefined);
  }

  /** A rename is the one edit that reaches into a package's other files. */
  #apply(edit: Edit): void {
    if (!this.#package || edit.op !== "rename") {
      this.#live.edit(edit);
      return;
    }
    const options = { environment: this.#environment?.environment };
    const files = renameInPackage(this.#package.files, edit.symbol, edit.to, options);
    this.#package = { ...this.#package, files };
    this.#live.replace(graphText(this.#package));
  }

  /** What the engine edits: a package's graph, or else the file. */
  #workflowText(fileText: string): string {
    return this.#package ? graphText(this.#package) : fileText;
  }

  #opened(
    { name, encoding = "utf-8" }: TextFile,
    opening: number,
  ): Omit<DraftState, "environment" | "positions" | "isArranged"> {
    return {
      ...this.#findings(undefined),
      outline: this.#live.outline(),
      fileName: name,
      encoding,
      shownFile: this.#package && (this.#package.entrypoint ?? MANIFEST),
      opening,
      selection: NO_SELECTION,
      unsaved: false,
      canUndo: false,
      canRedo: false,
    };
  }

  #findings(oldReport: Report | undefined) {
    const [text, report] = [this.#live.text(), this.#live.report()];
    this.#package &&= withFile(this.#package, this.#package.entrypoint, text);
    return {
      text,
      package: this.#package,
      readable: report.format !== null,
      report: shared(oldReport, this.#packageReport() ?? report),
      refusal: null,
    };
  }

  /** While the text cannot be read, the last outline stays. */
  #freshOutline(): Outline {
    const outline = this.#live.outline();
    return outline.format === null ? this.#state.outline : shareOutline(this.#state.outline, outline);
  }

  #packageReport(): Report | null {
    return this.#package && validate(this.#package.files, { environment: this.#environment?.environment });
  }

  #edited(outline: Outline, burst: string | undefined, positions: Positions = {}): void {
    const findings = { ...this.#findings(this.#state.report), outline };
    const isChanged = findings.text !== this.#state.text || findings.package !== this.#state.package;
    if (isChanged) this.#history.record(this.#snapshot(), burst);
    const followed = follow(this.#state.outline, outline, this.#state);
    const isPlaced = Object.keys(positions).length > 0;
    const isArranged = this.#state.isArranged || outline.drawing !== undefined;
    const placed = isPlaced && { positions: { ...followed.positions, ...positions }, isArranged };
    const selection = followed.selection.cause ? { ...followed.selection, cause: null } : followed.selection;
    this.#change({ ...findings, ...followed, selection, ...placed });
  }

  #catchUp(): void {
    const outline = this.#freshOutline();
    this.#store.publish({ outline, ...follow(this.#state.outline, outline, this.#state) });
  }

  #snapshot(): Snapshot {
    const { text, package: open, positions, isArranged } = this.#state;
    return { text, package: open, positions, isArranged };
  }

  #restore(snapshot: Snapshot | undefined): void {
    if (!snapshot) return;
    this.#package = snapshot.package;
    this.#live.replace(snapshot.text);
    const outline = this.#freshOutline();
    const { selection } = follow(this.#state.outline, outline, this.#state);
    const { positions, isArranged } = snapshot;
    this.#change({ ...this.#findings(this.#state.report), outline, selection, positions, isArranged });
  }

  #change(changes: Partial<DraftState>): void {
    const next = { ...this.#state, ...changes };
    const { package: open, shownFile } = next;
    // A rename can move the file that is shown.
    const isGone = open && shownFile !== null && !pathsOf(open).includes(shownFile);
    const shown = isGone && { shownFile: open.entrypoint ?? MANIFEST };
    this.#store.publish({
      ...changes,
      ...shown,
      unsaved: this.#isUnsaved(next),
      canUndo: this.#history.canUndo,
      canRedo: this.#history.canRedo,
    });
    this.#store.saveSoon();
  }

  #save(store = storeDraft): void {
    this.#store.cancelSave();
    const { fileName, encoding, positions, isArranged, environment, unsaved } = this.#state;
    const isStored = store({
      isArranged,
      fileName,
      encoding,
      text: wholeText(this.#state),
      savedText: unsaved ? this.#savedText : null,
      positions,
      environment,
    });
    if (!isStored && unsaved) this.refuse("This browser cannot keep the draft, so save it before you leave the page.");
  }
}
