import { type Options, toBytes, toJson, type Workflow } from "./arguments.js";
import { editor } from "./editor-module.js";
import type {
  Changes,
  Completion,
  ConnectVerdict,
  Cursor,
  Edit,
  Environment,
  Fix,
  Issue,
  Json,
  Outline,
  Place,
  Requirement,
  StepRef,
  Usages,
  Symbol as WorkflowSymbol,
} from "./generated/types.js";
import { parseReport, type Report } from "./report.js";
import type { Live } from "./wasm/flowvet.js";

/** The ends of an edge on a canvas, as React Flow's connections and edges have them. */
export interface Handles {
  sourceHandle?: string | null | undefined;
  targetHandle?: string | null | undefined;
}

function handleIds(handles: Handles | undefined): [string | undefined, string | undefined] {
  const id = (handle: unknown) => (typeof handle === "string" && handle !== "" ? handle : undefined);
  return [id(handles?.sourceHandle), id(handles?.targetHandle)];
}

/**
 * A workflow that is being edited. Edits keep its comments and layout, and say which issues they added and removed.
 * One that cannot be made throws an `EditError` and changes nothing. It lives in wasm memory, so call `free()` when
 * done with it.
 */
export class LiveWorkflow {
  #live: Live | undefined;
  /** Opened on an object, whose JSON text has no layout worth keeping. */
  #isObject: boolean;

  constructor(workflow: Workflow, options?: Options) {
    this.#isObject = typeof workflow !== "string";
    const text = typeof workflow === "string" ? workflow : toJson(workflow, "The workflow");
    const optionsJson = toJson(options ?? {}, "The options");
    this.#live = editor.call((engine) => new engine.Live(toBytes(text), optionsJson));
  }

  /** What `validate` would say of `text()`. */
  report(): Report {
    return parseReport(this.#call((live) => live.report()));
  }

  /** The document as it now stands. */
  text(): string {
    return this.#call((live) => live.text());
  }

  /** The document as plain data, or null if it cannot be read. */
  workflow(): unknown {
    return this.#ask((live) => live.workflow());
  }

  /** One step's fields as plain data, without its inner steps. */
  step(step: StepRef): { [field: string]: Json } {
    return this.#ask((live) => live.step(toJson(step, "The step")));
  }

  /** The steps and edges, as a canvas draws them. */
  outline(): Outline {
    return this.#ask((live) => live.outline());
  }

  /** The stored values that a run needs, and whether the environment has each. */
  requirements(): Requirement[] {
    return this.#ask((live) => live.requirements());
  }

  /** Any edit, as data. The other editing methods are short for this one. */
  edit(edit: Edit): Changes {
    return this.#ask((live) => live.edit(toJson(edit, "The edit")));
  }

  /** All of the edits, or none. */
  batch(edits: readonly Edit[]): Changes {
    return this.edit({ op: "batch", edits: [...edits] });
  }

  addStep(step: object, place: Place = {}): Changes {
    return this.edit({ op: "addStep", step, place });
  }

  /** Also removes the edges to it, and takes it out of what is returned. */
  removeStep(step: StepRef): Changes {
    return this.edit({ op: "removeStep", step });
  }

  /** Into another body, it loses its edges. */
  moveStep(step: StepRef, place: Place): Changes {
    return this.edit({ op: "moveStep", step, place });
  }

  /** `field` is a key, or keys joined by `/`. A null step is the workflow itself; an undefined value removes the field. */
  setField(step: StepRef | null, field: string, value: unknown): Changes {
    return this.edit({ op: "setField", step, field, value });
  }

  /** Declares an input, or changes its declaration. */
  setInput(name: string, declaration: object): Changes {
    return this.edit({ op: "setInput", name, declaration });
  }

  removeInput(name: string): Changes {
    return this.edit({ op: "setInput", name });
  }

  /** The ids that a graph returns, or the template that blocks return. */
  setOutputs(outputs: unknown): Changes {
    return this.edit({ op: "setOutputs", outputs });
  }

  /** Makes `to` wait for `from`. An edge that closes a cycle is made too, and the report then says so. */
  connect(from: StepRef, to: StepRef, handles?: Handles): Changes {
    const [sourceHandle = null, targetHandle = null] = handleIds(handles);
    return this.edit({ op: "connectHandles", from, to, sourceHandle, targetHandle });
  }

  /** Stops `to` waiting for `from`. */
  disconnect(from: StepRef, to: StepRef): Changes {
    return this.edit({ op: "disconnect", from, to });
  }

  /** Renames a step, with every reference to it. */
  rename(step: StepRef, to: string): Changes {
    return this.edit({ op: "rename", symbol: { step }, to });
  }

  renameInput(input: string, to: string): Changes {
    return this.edit({ op: "rename", symbol: { input }, to });
  }

  /** For a loop variable, `of` is its loop. */
  renameVariable(variable: string, to: string, of: StepRef | null = null): Changes {
    return this.edit({ op: "rename", symbol: { variable, of }, to });
  }

  /** Takes the whole workflow anew, and finds what changed. An object is written into the author's text, if there is one. */
  replace(workflow: Workflow): Changes {
    if (typeof workflow !== "string" && !this.#isObject) return this.edit({ op: "replace", workflow });
    const text = typeof workflow === "string" ? workflow : toJson(workflow, "The workflow");
    const changes = this.#ask<Changes>((live) => live.replaceText(toBytes(text)));
    this.#isObject = typeof workflow !== "string";
    return changes;
  }

  setEnvironment(environment: Environment): Changes {
    return this.edit({ op: "setEnvironment", environment });
  }

  /** Applies one of the `fixes` of an issue in the present report. */
  applyFix(fix: Fix): Changes {
    return this.edit({ op: "batch", edits: fix?.edits });
  }

  /** Applies every fix that guesses nothing, and gives the issues that they mended. */
  applySafeFixes(): Issue[] {
    return this.#ask((live) => live.applySafeFixes());
  }

  /** What `edit` would add and remove. Nothing changes. */
  preview(edit: Edit): Changes {
    return this.#ask((live) => live.preview(toJson(edit, "The edit")));
  }

  /** Whether `to` may wait for `from`, and if not, why. */
  canConnect(from: StepRef, to: StepRef, handles?: Handles): ConnectVerdict {
    return this.#ask((live) =>
      live.canConnect(toJson(from, "The step"), toJson(to, "The step"), ...handleIds(handles)),
    );
  }

  /** The path of every step that may wait for `from`. */
  connectTargets(from: StepRef): string[][] {
    return this.#ask((live) => live.connectTargets(toJson(from, "The step")));
  }

  /** Everything that is in scope at a position in a field, whatever has been typed of it. */
  completions(cursor: Cursor): Completion[] {
    return this.#ask((live) => live.completions(toJson(cursor, "The cursor")));
  }

  /** Where a step, input or variable is defined, and every place that reads it. */
  usages(symbol: WorkflowSymbol): Usages {
    return this.#ask((live) => live.usages(toJson(symbol, "The symbol")));
  }

  /** Releases its memory. Freeing it again does nothing. */
  free(): void {
    this.#live?.free();
    this.#live = undefined;
  }

  #ask<Answer>(use: (live: Live) => string): Answer {
    return JSON.parse(this.#call(use));
  }

  #call<Result>(use: (live: Live) => Result): Result {
    const live = this.#live;
    if (!live) throw new TypeError("This LiveWorkflow has been freed. Make a new one to go on editing.");
    return editor.call(() => use(live));
  }
}
