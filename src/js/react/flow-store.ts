import type { Options } from "../arguments.js";
import type { CanvasEdge, CanvasNode } from "../canvas.js";
import { EditError } from "../errors.js";
import type { Symbol as WorkflowSymbol } from "../generated/types.js";
import { messageOf } from "../json.js";
import type { LiveWorkflowBase } from "../live-workflow.js";
import type { WasmSource } from "../loading/compile.js";
import type { Operations } from "../operation-types.js";
import { Connections } from "./connections.js";
import { watchDrags } from "./drags.js";
import { sendChanges, wholeFlow } from "./edits.js";
import { findingsOf, NO_FINDINGS } from "./findings.js";
import { isSameReading, type Reading, read } from "./reading.js";
import type { Calls, EditedFlow, Findings, FlowvetOptions } from "./types.js";
import { type OwnFlow, type PlainFlow, writeBack } from "./write-back.js";

/** `flowvet` or `flowvet/canvas`. */
export interface Entry {
  init: Operations["init"];
  LiveWorkflow: new (workflow: string, options: Options) => LiveWorkflowBase;
}

/** The hook's state outside React: a `LiveWorkflow` that follows the host's flow from `open` until it is closed. */
export class FlowStore<Node extends CanvasNode, Edge extends CanvasEdge> {
  readonly #entry: Entry;
  readonly #wasm: WasmSource | undefined;
  readonly #listeners = new Set<() => void>();
  readonly #connections = new Connections();
  #findings = NO_FINDINGS;
  #loading: Promise<void> | undefined;
  #isLoaded = false;
  #isOpen = false;
  /** These two are of the last render. */
  #given: { flow: OwnFlow<Node, Edge>; options: FlowvetOptions<Node> | undefined } | undefined;
  #reading: Reading | undefined;
  #engine: (Reading & { live: LiveWorkflowBase }) | undefined;

  constructor(entry: Entry, wasm?: WasmSource) {
    this.#entry = entry;
    this.#wasm = wasm;
  }

  readonly findings = (): Findings => this.#findings;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  readonly calls: Calls<Node, Edge> = {
    isValidConnection: (connection) => this.calls.whyRefused(connection) === null,
    whyRefused: (connection) => this.#connections.whyRefused(connection, this.#engine),
    completions: (cursor) => this.#ask((live) => live.completions(cursor)) ?? [],
    usages: (name) => this.#ask((live) => live.usages(symbolOf(name))) ?? { definitions: [], reads: [] },
    rename: (name, to) => this.#edited((live) => live.edit({ op: "rename", symbol: symbolOf(name), to })),
    applyFix: (fix) => this.#edited((live) => live.applyFix(fix)),
  };

  /** Gives the function that closes it. React may open it again afterwards. */
  open(): () => void {
    this.#isOpen = true;
    this.#loading ??= this.#load();
    const stopWatching = watchDrags((drag) => {
      this.#connections.drag = drag;
    });
    return () => {
      stopWatching();
      this.#isOpen = false;
      this.#reading = undefined;
      this.#free();
    };
  }

  update(flow: OwnFlow<Node, Edge>, options: FlowvetOptions<Node> | undefined): void {
    const before = this.#reading;
    this.#given = { flow, options };
    try {
      this.#reading = read(flow, options, before);
    } catch (thrown) {
      // Thrown on from an effect, it would unmount the host's whole page.
      this.#reading = undefined;
      this.#fail(thrown);
      return;
    }
    if (!before || !isSameReading(before, this.#reading)) this.#check();
  }

  async #load(): Promise<void> {
    try {
      await this.#entry.init(this.#wasm);
    } catch (thrown) {
      return this.#fail(thrown);
    }
    this.#isLoaded = true;
    this.#check();
  }

  #check(): void {
    const reading = this.#reading;
    if (!this.#isLoaded || !this.#isOpen || !reading) return;
    const failure = reading.nodes.find(({ failure }) => failure)?.failure;
    try {
      if (failure) throw failure.thrown;
      this.#engine = { ...reading, live: this.#send(reading) };
      const refusedEdges = this.#connections.lateRefusals(this.#engine);
      const nodeIds = reading.nodes.map(({ id }) => id);
      this.#publish(findingsOf(this.#engine.live.report(), nodeIds, refusedEdges, this.#findings));
    } catch (thrown) {
      this.#fail(thrown);
    }
  }

  #send(reading: Reading): LiveWorkflowBase {
    const held = this.#engine;
    const environment = () => JSON.parse(reading.environment.text).environment;
    // A LiveWorkflow keeps the config that it was made with.
    if (!held || held.config.text !== reading.config.text) {
      this.#free();
      const { config } = JSON.parse(reading.config.text);
      return new this.#entry.LiveWorkflow(wholeFlow(reading), { format: "canvas", environment: environment(), config });
    }
    if (held.environment.text !== reading.environment.text) held.live.setEnvironment(environment());
    sendChanges(held.live, held, reading);
    return held.live;
  }

  #ask<Answer>(question: (live: LiveWorkflowBase) => Answer): Answer | undefined {
    try {
      return this.#engine && question(this.#engine.live);
    } catch (thrown) {
      // A node renders once before the engine hears of it.
      if (thrown instanceof EditError) return undefined;
      throw thrown;
    }
  }

  /** The engine goes back to the flow as it is, since the host may not take the result. */
  #edited(edit: (live: LiveWorkflowBase) => void): EditedFlow<Node, Edge> {
    const given = this.#given;
    // What was changed in place since the last render would otherwise be overwritten.
    if (given && this.#isOpen) this.update(given.flow, given.options);
    const live = this.#engine?.live;
    if (!given || !live) {
      throw new EditError("The flow cannot be edited until it has a report.", { cause: this.#findings.error });
    }
    const text = live.text();
    edit(live);
    try {
      return writeBack(given.flow, [JSON.parse(text), live.workflow() as PlainFlow], given.options?.describe);
    } finally {
      live.replace(text);
    }
  }

  #fail(thrown: unknown): void {
    this.#free();
    const error = thrown instanceof Error ? thrown : new Error(messageOf(thrown), { cause: thrown });
    if (error.message === this.#findings.error?.message) return;
    // A host that does not show `error` would otherwise see only a flow without issues.
    console.error("flowvet is not checking this flow:", error);
    this.#publish({ ...NO_FINDINGS, error });
  }

  #publish(findings: Findings): void {
    if (findings === this.#findings) return;
    this.#findings = findings;
    for (const listener of this.#listeners) listener();
  }

  #free(): void {
    this.#engine?.live.free();
    this.#engine = undefined;
  }
}

function symbolOf(name: string | WorkflowSymbol): WorkflowSymbol {
  return typeof name === "string" ? { step: name } : name;
}
