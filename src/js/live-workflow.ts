import { engineArguments, type Options, toJson, type Workflow } from "./arguments.js";
import { editor } from "./editor-module.js";
import type { Edit, Outline, StepRef } from "./generated/types.js";
import { parseReport, type Report } from "./report.js";
import type { Live } from "./wasm/flowvet.js";

/**
 * A workflow that is being edited. Edits keep its comments and layout; one that cannot be made throws an
 * `EditError` and changes nothing. It lives in wasm memory, so call `free()` when done with it.
 */
export class LiveWorkflow {
  #live: Live | undefined;

  constructor(workflow: Workflow, options?: Options) {
    this.#live = editor.call((engine) => new engine.Live(...engineArguments(workflow, options)));
  }

  report(): Report {
    return parseReport(this.#call((live) => live.report()));
  }

  /** The steps and edges, as a canvas draws them. */
  outline(): Outline {
    return JSON.parse(this.#call((live) => live.outline()));
  }

  /** Makes `to` wait for `from`. An edge that closes a cycle is made too, and the report then says so. */
  connect(from: StepRef, to: StepRef): void {
    this.#edit({ op: "connect", from, to });
  }

  /** Stops `to` waiting for `from`. */
  disconnect(from: StepRef, to: StepRef): void {
    this.#edit({ op: "disconnect", from, to });
  }

  /** The document as it now stands. */
  text(): string {
    return this.#call((live) => live.text());
  }

  /** The document as plain data. */
  workflow(): unknown {
    return JSON.parse(this.#call((live) => live.workflow()));
  }

  /** Releases its memory. Freeing it again does nothing. */
  free(): void {
    this.#live?.free();
    this.#live = undefined;
  }

  #edit(edit: Edit): void {
    this.#call((live) => live.edit(toJson(edit, "The edit")));
  }

  #call<Result>(use: (live: Live) => Result): Result {
    const live = this.#live;
    if (!live) throw new Error("This LiveWorkflow has been freed. Make a new one to go on editing.");
    return editor.call(() => use(live));
  }
}
