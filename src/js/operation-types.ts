import type { Options, PackageFiles, Workflow } from "./arguments.js";
import type {
  Environment,
  Format,
  KindInfo,
  Plan,
  Requirement,
  RuleInfo,
  Symbol as WorkflowSymbol,
} from "./generated/types.js";
import type { WasmSource } from "./loading/compile.js";
import type { Report, ReportData } from "./report.js";

/** The functions of `flowvet` and of `flowvet/canvas`. */
export interface Operations {
  /** Loads the engine. Await it once before any other call; in Node that is not needed, and does no harm. */
  init(source?: WasmSource): Promise<void>;

  /**
   * Everything that is wrong with a workflow. A bad workflow gives a report; only a mistake in the call itself,
   * such as a malformed environment or an unknown rule id, throws a `TypeError`.
   */
  validate(workflow: Workflow, options?: Options): Report;

  /** The structural check alone: fields, kinds, edges and cycles. */
  load(workflow: Workflow, options?: Options): Report;

  /** What to run, and in which order. A refused workflow throws the class of its earliest failing stage. */
  compile(workflow: Workflow, options?: Options): Plan;

  /** A report as compact text, for a log or for a model that must repair the workflow. */
  summarize(report: ReportData): string;

  /** All rules, or those that speak about one kind of step. A config adds its own, and an environment its kinds. */
  rules(options?: { kind?: string | undefined } & Pick<Options, "config" | "environment">): RuleInfo[];

  /**
   * The stored values that a run needs, and whether the environment has each. If no workflow can be read, it throws a
   * `ValidationPhaseError`, whose report says why.
   */
  requirements(workflow: Workflow, options?: Options): Requirement[];

  /** The requirements that are not set, or set to something unusable. */
  missingRequirements(workflow: Workflow, options?: Options): Requirement[];

  /** An environment that ships with flowvet. `"neurosurfer"` has that engine's built-in tools. */
  bundledEnvironment(name: "neurosurfer"): Environment;

  /** An environment file of any shape, in flowvet's own keys. A malformed one throws a `TypeError` that names the key. */
  parseEnvironment(text: string | Uint8Array): Environment;

  /** The files of a package that is saved as one map of paths to texts, sorted by path. Null for any other text. */
  packageFiles(text: string): PackageFiles | null;

  /** The path of a package's graph, or null if the manifest names none inside the package. */
  packageEntrypoint(files: PackageFiles): string | null;

  /** The file that is laid over a top-level step, and the fields that it replaces: none, if it cannot be read. */
  packageOverride(files: PackageFiles, stepId: string): { path: string; keys: string[] } | null;

  /** The files with a step, input or variable renamed in the graph and its overrides. A refusal is an `EditError`. */
  renameInPackage(files: PackageFiles, symbol: WorkflowSymbol, to: string, options?: Options): PackageFiles;

  /** The kinds of step that a format has, each with a form of its fields. */
  kinds(format: Format): KindInfo[];
}
