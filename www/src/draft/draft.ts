import { bundledEnvironment, EditError, LiveWorkflow, type Outline, type Report, type StepRef } from "flowvet";
import { downloadWorkflowFile, readWorkflowFile, type WorkflowFile } from "./files";

export type EnvironmentChoice = "none" | "neurosurfer";

export interface DraftState {
  fileName: string;
  /** Counts the files opened, so that each gets a fresh canvas. */
  opening: number;
  environment: EnvironmentChoice;
  outline: Outline;
  report: Report;
  unsaved: boolean;
  /** Why the last action did nothing. */
  refusal: string | null;
}

/** The open workflow: the one place that talks to the engine. React reads it with `useSyncExternalStore`. */
export class Draft {
  #live: LiveWorkflow;
  #savedText: string;
  #state: DraftState;
  readonly #listeners = new Set<() => void>();

  constructor(file: WorkflowFile) {
    this.#live = liveWorkflow(file, "none");
    this.#savedText = file.text;
    this.#state = { fileName: file.name, opening: 0, environment: "none", ...this.#findings() };
  }

  state = (): DraftState => this.#state;

  subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  async open(source: File): Promise<void> {
    const file = await readWorkflowFile(source);
    if (!file) return this.#update({ refusal: `${source.name} could not be read as a UTF-8 text file.` });
    this.#replace(liveWorkflow(file, this.#state.environment));
    this.#savedText = file.text;
    this.#update({ fileName: file.name, opening: this.#state.opening + 1, ...this.#findings() });
  }

  save(): void {
    const file = this.#file();
    downloadWorkflowFile(file);
    this.#savedText = file.text;
    this.#update({ unsaved: false });
  }

  chooseEnvironment(environment: EnvironmentChoice): void {
    this.#replace(liveWorkflow(this.#file(), environment));
    this.#update({ environment, ...this.#findings() });
  }

  connect(from: StepRef, to: StepRef): void {
    this.#edit(() => this.#live.connect(from, to));
  }

  disconnect(from: StepRef, to: StepRef): void {
    this.#edit(() => this.#live.disconnect(from, to));
  }

  dismissRefusal(): void {
    this.#update({ refusal: null });
  }

  #edit(change: () => void): void {
    try {
      change();
      this.#update(this.#findings());
    } catch (error) {
      if (!(error instanceof EditError)) throw error;
      this.#update({ refusal: error.message });
    }
  }

  #file(): WorkflowFile {
    return { name: this.#state.fileName, text: this.#live.text() };
  }

  #findings(): Pick<DraftState, "outline" | "report" | "unsaved" | "refusal"> {
    const live = this.#live;
    return { outline: live.outline(), report: live.report(), unsaved: live.text() !== this.#savedText, refusal: null };
  }

  #replace(live: LiveWorkflow): void {
    this.#live.free();
    this.#live = live;
  }

  #update(changes: Partial<DraftState>): void {
    this.#state = { ...this.#state, ...changes };
    for (const listener of this.#listeners) listener();
  }
}

function liveWorkflow({ name, text }: WorkflowFile, choice: EnvironmentChoice): LiveWorkflow {
  const environment = choice === "none" ? undefined : bundledEnvironment(choice);
  return new LiveWorkflow(text, { file: name, environment });
}
