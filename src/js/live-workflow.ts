import {
  engineArguments,
  isText,
  type Options,
  optionTexts,
  toBytes,
  type Workflow,
  workflowText,
} from "./arguments.js";
import type { Editor } from "./editor-module.js";
import type {
  Cause,
  Changes,
  Completion,
  ConnectVerdict,
  Cursor,
  Edit,
  Environment,
  FieldInfo,
  Fix,
  Issue,
  Outline,
  Place,
  Requirement,
  StepRef,
  Usages,
  Symbol as WorkflowSymbol,
} from "./generated/types.js";
import { fieldsOf, type JsonObject, toJson } from "./json.js";
import { LiveHistory } from "./live-history.js";
import { parseReport, type Report } from "./report.js";
import type { Live } from "./wasm/flowvet.js";
import type { WasmObject } from "./wasm-module.js";

/** The ends of an edge on a canvas, as React Flow's connections and edges have them. */
export interface Handles {
  sourceHandle?: string | null | undefined;
  targetHandle?: string | null | undefined;
}

/** The same, of an edge that is not there yet. */
export interface ProposedHandles extends Handles {
  /** The `id` of an edge that is being moved to this place, and so does not count where it is. */
  replacing?: string | null | undefined;
}

/** Each entry extends it with its own module. */
export abstract class LiveWorkflowBase {
  readonly #live: WasmObject<Live>;
  readonly #history: LiveHistory;
  /** Opened on an object, whose JSON text has no layout worth keeping. */
  #isObject: boolean;

  /** @internal */
  constructor(editor: Editor, workflow: Workflow, options?: Options) {
    const [text, isObject, settings] = engineArguments(workflow, options);
    this.#isObject = isObject;
    this.#history = new LiveHistory(text, settings);
    this.#live = editor.hold("LiveWorkflow", (engine) => this.#history.open(engine.Live));
  }

  /** What `validate` would say of `text()`. */
  report(): Report {
    return parseReport(this.#live.call((live) => live.report()));
  }

  /** The document as it now stands. */
  text(): string {
    return this.#live.call((live) => live.text());
  }

  /** The document as plain data, or null if it cannot be read. */
  workflow(): unknown {
    return this.#live.ask((live) => live.workflow());
  }

  /** One step's fields as plain data, without its inner steps. */
  step(step: StepRef): JsonObject {
    return this.#live.ask((live) => live.step(toJson(step, "The step")));
  }

  /** The steps and edges, as a canvas draws them. */
  outline(): Outline {
    return this.#live.ask((live) => live.outline());
  }

  /** The stored values that a run needs, and whether the environment has each. */
  requirements(): Requirement[] {
    return this.#live.ask((live) => live.requirements());
  }

  /** Any edit, as data. The other editing methods are short for this one. */
  edit(edit: Edit): Changes {
    return this.#live.ask((live) => {
      const json = editJson(edit);
      const changes = live.edit(json);
      this.#history.add(json, live);
      return changes;
    });
  }

  /** All of the edits, or none. */
  batch(edits: readonly Edit[]): Changes {
    return this.edit({ op: "batch", edits: edits as Edit[] });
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
    const { sourceHandle, targetHandle } = handleIds(handles);
    return this.edit({ op: "connectHandles", from, to, sourceHandle, targetHandle });
  }

  /** Removes the edges from `from` to `to`: all of them, or those at the handles that are given. */
  disconnect(from: StepRef, to: StepRef, handles?: Handles): Changes {
    const { sourceHandle, targetHandle } = handleIds(handles);
    return this.edit({ op: "disconnectHandles", from, to, sourceHandle, targetHandle });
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
    if (!isText(workflow) && !this.#isObject) return this.edit({ op: "replace", workflow });
    const [text, isObject] = workflowText(workflow);
    const changes = this.#live.ask<Changes>((live) => live.replaceText(toBytes(text)));
    this.#history.startAt(text);
    this.#isObject = isObject;
    return changes;
  }

  setEnvironment(environment: Environment): Changes {
    return this.edit({ op: "setEnvironment", environment });
  }

  /** Applies one of the `fixes` of an issue in the present report. */
  applyFix(fix: Fix): Changes {
    return this.edit({ op: "batch", edits: fieldsOf(fix, ["edits"], "The fix").edits });
  }

  /** Applies every fix that guesses nothing, and gives the issues that they mended. */
  applySafeFixes(): Issue[] {
    const mended = this.#live.ask<Issue[]>((live) => live.applySafeFixes());
    if (mended.length > 0) this.#history.startAt(this.text());
    return mended;
  }

  /** What `edit` would add and remove. Nothing changes. */
  preview(edit: Edit): Changes {
    return this.#live.ask((live) => live.preview(editJson(edit)));
  }

  /** Whether `to` may wait for `from`, and if not, why. */
  canConnect(from: StepRef, to: StepRef, handles?: ProposedHandles): ConnectVerdict {
    return this.#live.call((live) =>
      live.canConnect(toJson(from, "The step"), toJson(to, "The step"), handleIds(handles)),
    );
  }

  /** The path of every step that an edge from `from` may lead to, at some handle. */
  connectTargets(from: StepRef, handles?: Omit<ProposedHandles, "targetHandle">): string[][] {
    return this.#live.ask((live) => live.connectTargets(toJson(from, "The step"), handleIds(handles)));
  }

  /** Everything that is in scope at a position in a field, whatever has been typed of it. */
  completions(cursor: Cursor): Completion[] {
    return this.#live.ask((live) => live.completions(toJson(cursor, "The cursor", LEVELS_OF_FIELDS)));
  }

  /** A drawn node's settings, a tool's arguments or a router's cases. Each `key` is as `setField` takes it. */
  form(step: StepRef): FieldInfo[] {
    return this.#live.ask((live) => live.form(toJson(step, "The step")));
  }

  /** The steps behind an issue of the present report. */
  cause(issue: Pick<Issue, "rule" | "stepPath" | "path" | "subject">): Cause {
    return this.#live.ask((live) => live.cause(toJson(issue, "The issue")));
  }

  /** Where a step, input or variable is defined, and every place that reads it. */
  usages(symbol: WorkflowSymbol): Usages {
    return this.#live.ask((live) => live.usages(toJson(symbol, "The symbol", LEVELS_OF_FIELDS)));
  }

  /** Releases its memory. Freeing it again does nothing. */
  free(): void {
    this.#live.free();
  }
}

/** An argument and its own fields. */
const LEVELS_OF_FIELDS = 2;

/** A `value` that JSON drops would remove the field, so each edit's fields count as settings, in a batch too. */
function editJson(edit: Edit): string {
  const json = toJson(edit, "The edit", LEVELS_OF_FIELDS);
  const { edits, place, environment } = Object(edit);
  if (Array.isArray(edits)) edits.forEach(editJson);
  if (place) toJson(place, "The place", LEVELS_OF_FIELDS);
  if (environment) optionTexts({ environment });
  return json;
}

/** A plain object of texts and nulls, so that the engine can read it as it is. */
function handleIds(handles: ProposedHandles | undefined): Record<keyof ProposedHandles, string | null> {
  const given = fieldsOf(handles, ["sourceHandle", "targetHandle", "replacing"], "The handles");
  const id = (handle: unknown) => (typeof handle === "string" && handle !== "" ? handle : null);
  return { sourceHandle: id(given.sourceHandle), targetHandle: id(given.targetHandle), replacing: id(given.replacing) };
}
