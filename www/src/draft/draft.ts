import { type Edit, EditError, LiveWorkflow } from "flowvet";
import { downloadWorkflowFile, type WorkflowFile } from "./files";
import { follow } from "./following";
import { History } from "./history";
import { shared, shareOutline } from "./sharing";
import { type DraftState, type NamedEnvironment, NO_SELECTION, type Positions, type Selection } from "./state";
import { loadDraft, onStoredElsewhere, storeDraft } from "./storage";

const STORE_AFTER_MS = 400;
/** In a large workflow, the cards follow typing a little after its problems do, since both would not fit in one frame. */
const LAGGING_OUTLINE = { steps: 300, ms: 50 };

type Snapshot = Pick<DraftState, "text" | "positions">;

/** What the engine can be asked without changing anything. */
export type Questions = Pick<
  LiveWorkflow,
  "canConnect" | "connectTargets" | "preview" | "completions" | "usages" | "step" | "workflow" | "requirements"
>;

/** The open workflow: the one place that changes it. React reads it with `useDraft`. */
export class Draft {
  #live: LiveWorkflow;
  #savedText: string;
  #history = new History<Snapshot>();
  #state: DraftState;
  #storeTimer: number | undefined;
  #outlineTimer: number | undefined;
  readonly #listeners = new Set<() => void>();

  /** Goes on with the stored draft, or else starts on `first`. */
  constructor(first: WorkflowFile, firstEnvironment: NamedEnvironment | null = null) {
    const stored = loadDraft();
    const { name, text } = stored ? { name: stored.fileName, text: stored.text } : first;
    const environment = stored ? stored.environment : firstEnvironment;
    this.#live = new LiveWorkflow(text, { environment: environment?.environment });
    this.#savedText = stored?.savedText ?? text;
    this.#state = { ...this.#opened(name, 0), environment, positions: stored?.positions ?? {} };
    window.addEventListener("pagehide", () => this.#storeTimer !== undefined && this.#store());
    onStoredElsewhere(() => {
      if (this.#state.unsaved) this.refuse("Another tab has replaced the stored draft. Save this one to keep it.");
    });
  }

  state = (): DraftState => this.#state;

  subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  /** Discards the present draft; the caller has asked about unsaved work. */
  open({ name, text }: WorkflowFile): void {
    this.#live.replace(text);
    this.#savedText = text;
    this.#history = new History();
    this.#change({ ...this.#opened(name, this.#state.opening + 1), positions: {} });
  }

  save(): void {
    downloadWorkflowFile({ name: this.#state.fileName, text: this.#state.text });
    this.#savedText = this.#state.text;
    this.#change({ unsaved: false });
  }

  /**
   * Says whether the edit was made; if not, `refusal` says why. Edits of one `burst`, such as typing in one field,
   * are undone together. `positions` are set in the same step of the history.
   */
  edit(edit: Edit, { burst, positions }: { burst?: string; positions?: Positions } = {}): boolean {
    try {
      this.#live.edit(edit);
    } catch (error) {
      if (!(error instanceof EditError)) throw error;
      this.refuse(error.message);
      return false;
    }
    const isLagging = burst !== undefined && this.#state.outline.steps.length > LAGGING_OUTLINE.steps;
    this.#edited(burst, positions, { withOutline: !isLagging });
    if (isLagging) this.#outlineTimer = window.setTimeout(() => this.#catchUp(), LAGGING_OUTLINE.ms);
    return true;
  }

  /** From the source view. Text that does not parse is taken too. */
  setText(text: string): void {
    this.#live.replace(text);
    this.#edited("source");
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
    this.#change({ positions: replace ? positions : { ...this.#state.positions, ...positions } });
  }

  undo(): void {
    this.#restore(this.#history.undo(this.#snapshot()));
  }

  redo(): void {
    this.#restore(this.#history.redo(this.#snapshot()));
  }

  setEnvironment(environment: NamedEnvironment | null): void {
    this.#live.setEnvironment(environment?.environment ?? {});
    this.#change({ environment, report: this.#live.report() });
  }

  /** What is not given is cleared. */
  select(selection: Partial<Selection>): void {
    this.#publish({ selection: { ...NO_SELECTION, ...selection } });
  }

  refuse(refusal: string | null): void {
    this.#publish({ refusal });
  }

  #opened(fileName: string, opening: number): Omit<DraftState, "environment" | "positions"> {
    const findings = this.#findings(undefined);
    return { ...findings, fileName, opening, selection: NO_SELECTION, canUndo: false, canRedo: false };
  }

  #findings(old: DraftState | undefined, { withOutline = true } = {}) {
    const [text, report] = [this.#live.text(), this.#live.report()];
    const readable = report.format !== null;
    window.clearTimeout(this.#outlineTimer);
    const outline = (readable && withOutline) || !old ? shareOutline(old?.outline, this.#live.outline()) : old.outline;
    return {
      text,
      readable,
      outline,
      report: shared(old?.report, report),
      unsaved: text !== this.#savedText,
      refusal: null,
    };
  }

  #edited(burst: string | undefined, positions: Positions = {}, { withOutline = true } = {}): void {
    const findings = this.#findings(this.#state, { withOutline });
    if (findings.text !== this.#state.text) this.#history.record(this.#snapshot(), burst);
    const followed = follow(this.#state.outline, findings.outline, this.#state);
    const isPlaced = Object.keys(positions).length > 0;
    this.#change({ ...findings, ...followed, ...(isPlaced && { positions: { ...followed.positions, ...positions } }) });
  }

  #catchUp(): void {
    if (!this.#state.readable) return;
    const outline = shareOutline(this.#state.outline, this.#live.outline());
    this.#publish({ outline, ...follow(this.#state.outline, outline, this.#state) });
  }

  #snapshot(): Snapshot {
    return { text: this.#state.text, positions: this.#state.positions };
  }

  #restore(snapshot: Snapshot | undefined): void {
    if (!snapshot) return;
    this.#live.replace(snapshot.text);
    const findings = this.#findings(this.#state);
    const { selection } = follow(this.#state.outline, findings.outline, this.#state);
    this.#change({ ...findings, selection, positions: snapshot.positions });
  }

  #change(changes: Partial<DraftState>): void {
    this.#publish({ ...changes, canUndo: this.#history.canUndo, canRedo: this.#history.canRedo });
    window.clearTimeout(this.#storeTimer);
    this.#storeTimer = window.setTimeout(() => this.#store(), STORE_AFTER_MS);
  }

  #store(): void {
    this.#storeTimer = undefined;
    const { fileName, text, positions, environment, unsaved } = this.#state;
    const isStored = storeDraft({
      fileName,
      text,
      savedText: unsaved ? this.#savedText : null,
      positions,
      environment,
    });
    if (!isStored && unsaved) this.refuse("This browser cannot keep the draft, so save it before you leave the page.");
  }

  #publish(changes: Partial<DraftState>): void {
    this.#state = { ...this.#state, ...changes };
    for (const listener of this.#listeners) listener();
  }
}
