import type { CanvasEdge, CanvasFlow, CanvasNode } from "../canvas.js";
import { EditError } from "../errors.js";
import type { Completion, Cursor } from "../generated/types.js";
import { init } from "../init.js";
import { fieldsOf, messageOf, toJson } from "../json.js";
import { LiveWorkflow } from "../live-workflow.js";
import type { WasmSource } from "../loading/compile.js";
import { sendChanges, wholeFlow } from "./edits.js";
import { findingsOf, NO_FINDINGS } from "./findings.js";
import { isSameReading, type Reading, read } from "./reading.js";
import type { Findings, FlowvetOptions, Questions } from "./types.js";

/** The hook's state outside React: a `LiveWorkflow` that follows the host's flow from `open` until it is closed. */
export class FlowStore {
  readonly #wasm: WasmSource | undefined;
  readonly #listeners = new Set<() => void>();
  #findings = NO_FINDINGS;
  #loading: Promise<void> | undefined;
  #isLoaded = false;
  #isOpen = false;
  /** Of the last render. */
  #reading: Reading | undefined;
  #engine: { live: LiveWorkflow; holds: Reading } | undefined;
  /** React Flow asks about the same edge at every move of the pointer, and each answer costs a validation. */
  #lastVerdict: { question: string; reason: string | null } | undefined;

  constructor(wasm: WasmSource | undefined) {
    this.#wasm = wasm;
  }

  readonly findings = (): Findings => this.#findings;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  readonly questions: Questions = {
    isValidConnection: (connection) => this.#whyRefused(connection) === null,
    whyRefused: (connection) => this.#whyRefused(connection),
    completions: (cursor) => this.#completions(cursor),
  };

  /** Gives the function that closes it. React may open it again afterwards. */
  open(): () => void {
    this.#isOpen = true;
    this.#loading ??= this.#load();
    return () => {
      this.#isOpen = false;
      this.#reading = undefined;
      this.#free();
    };
  }

  update<Node extends CanvasNode>(flow: CanvasFlow<Node>, options: FlowvetOptions<Node> | undefined): void {
    const before = this.#reading;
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
      await init(this.#wasm);
    } catch (thrown) {
      return this.#fail(thrown);
    }
    this.#isLoaded = true;
    this.#check();
  }

  #check(): void {
    this.#lastVerdict = undefined;
    if (!this.#isLoaded || !this.#isOpen || !this.#reading) return;
    const failure = this.#reading.nodes.find(({ failure }) => failure)?.failure;
    try {
      if (failure) throw failure.thrown;
      const nodeIds = this.#reading.nodes.map(({ node }) => node.id);
      this.#publish(findingsOf(this.#send(this.#reading).report(), nodeIds, this.#findings));
    } catch (thrown) {
      this.#fail(thrown);
    }
  }

  #send(reading: Reading): LiveWorkflow {
    const environment = () => JSON.parse(reading.environment.text).environment;
    // A LiveWorkflow keeps the config that it was made with.
    if (!this.#engine || this.#engine.holds.config.text !== reading.config.text) {
      this.#free();
      const { config } = JSON.parse(reading.config.text);
      const live = new LiveWorkflow(wholeFlow(reading), { format: "canvas", environment: environment(), config });
      this.#engine = { live, holds: reading };
      return live;
    }
    const { live, holds } = this.#engine;
    if (holds.environment.text !== reading.environment.text) live.setEnvironment(environment());
    sendChanges(live, holds, reading);
    this.#engine.holds = reading;
    return live;
  }

  #whyRefused(connection: CanvasEdge): string | null {
    if (!this.#engine) return null;
    const edge = fieldsOf(connection, ["source", "target", "sourceHandle", "targetHandle"], "The connection");
    const question = toJson(edge, "The connection");
    if (this.#lastVerdict?.question === question) return this.#lastVerdict.reason;
    let reason: string | null;
    try {
      ({ reason } = this.#engine.live.canConnect(edge.source, edge.target, edge));
    } catch (thrown) {
      if (!(thrown instanceof EditError)) throw thrown;
      reason = thrown.message;
    }
    this.#lastVerdict = { question, reason };
    return reason;
  }

  #completions(cursor: Cursor): Completion[] {
    try {
      return this.#engine?.live.completions(cursor) ?? [];
    } catch (thrown) {
      // A node renders once before the engine hears of it.
      if (thrown instanceof EditError) return [];
      throw thrown;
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
