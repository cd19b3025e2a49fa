import {
  engineArguments,
  type Options,
  optionsJson,
  type PackageFiles,
  textOf,
  toBytes,
  type Workflow,
} from "./arguments.js";
import { editor } from "./editor-module.js";
import * as exact from "./exact-json.js";
import type {
  Environment,
  Format,
  Json,
  KindInfo,
  Plan,
  Requirement,
  RuleInfo,
  Symbol as WorkflowSymbol,
} from "./generated/types.js";
import { fieldsOf, messageOf, toJson, whileReading } from "./json.js";
import { parseReport, type Report, type ReportData } from "./report.js";

/**
 * Everything that is wrong with a workflow. A bad workflow gives a report; only a mistake in the call itself,
 * such as a malformed environment or an unknown rule id, throws a `TypeError`.
 */
export function validate(workflow: Workflow, options?: Options): Report {
  const [text, ...rest] = engineArguments(workflow, options);
  return parseReport(editor.call((engine) => engine.validate(toBytes(text), ...rest)));
}

/** The structural check alone: fields, kinds, edges and cycles. */
export function load(workflow: Workflow, options?: Options): Report {
  return parseReport(editor.call((engine) => engine.load(...engineArguments(workflow, options))));
}

/** What to run, and in which order. A refused workflow throws the class of its earliest failing stage. */
export function compile(workflow: Workflow, options?: Options): Plan {
  return editor.ask((engine) => engine.compile(...engineArguments(workflow, options)));
}

/** A report as compact text, for a log or for a model that must repair the workflow. */
export function summarize(report: ReportData): string {
  return editor.call((engine) => engine.summarize(toJson(report, "The report")));
}

/** All rules, or those that speak about one kind of step. A config adds its own, and an environment its kinds. */
export function rules(options?: { kind?: string | undefined } & Pick<Options, "config" | "environment">): RuleInfo[] {
  const { kind, ...rest } = fieldsOf(options, ["kind", "config", "environment"], "The options");
  return editor.ask((engine) => engine.rules(kind === undefined ? kind : textOf(kind, "The kind"), optionsJson(rest)));
}

/**
 * The stored values that a run needs, and whether the environment has each. If no workflow can be read, it throws a
 * `ValidationPhaseError`, whose report says why.
 */
export function requirements(workflow: Workflow, options?: Options): Requirement[] {
  return editor.ask((engine) => engine.requirements(...engineArguments(workflow, options)));
}

/** The requirements that are not set, or set to something unusable. */
export function missingRequirements(workflow: Workflow, options?: Options): Requirement[] {
  return editor.ask((engine) => engine.missingRequirements(...engineArguments(workflow, options)));
}

/** An environment that ships with flowvet. `"neurosurfer"` has that engine's built-in tools. */
export function bundledEnvironment(name: "neurosurfer"): Environment {
  return editor.ask((engine) => engine.bundledEnvironment(textOf(name, "The environment's name")));
}

/** An environment file of any shape, in flowvet's own keys. A malformed one throws a `TypeError` that names the key. */
export function parseEnvironment(text: string | Uint8Array): Environment {
  return editor.ask((engine) => engine.parseEnvironment(textOf(text, "The environment's text")));
}

/** The path of a package's graph, or null if the manifest names none inside the package. */
export function packageEntrypoint(files: PackageFiles): string | null {
  return editor.ask((engine) => engine.packageEntrypoint(toJson(files, "The package")));
}

/** The file that is laid over a top-level step, and the fields that it replaces: none, if it cannot be read. */
export function packageOverride(files: PackageFiles, stepId: string): { path: string; keys: string[] } | null {
  if (typeof stepId !== "string") throw new TypeError("The step's id must be a string.");
  return editor.ask((engine) => engine.packageOverride(toJson(files, "The package"), stepId));
}

/** The files with a step, input or variable renamed in the graph and its overrides. A refusal is an `EditError`. */
export function renameInPackage(
  files: PackageFiles,
  symbol: WorkflowSymbol,
  to: string,
  options?: Options,
): PackageFiles {
  const given = [toJson(files, "The package"), toJson(symbol, "The symbol", 2), textOf(to, "The new name")] as const;
  return editor.ask((engine) => engine.renameInPackage(...given, optionsJson(options)));
}

/** The kinds of step that a format has, each with a form of its fields. */
export function kinds(format: Format): KindInfo[] {
  return editor.ask((engine) => engine.kinds(textOf(format, "The format")));
}

/** JSON text as flowvet gives its values: an integer whose digits a number would change is a BigInt. */
export function parseJson(text: string): Json {
  const json = textOf(text, "The text");
  try {
    return exact.parseJson(json);
  } catch (cause) {
    throw new TypeError(`The text must be JSON: ${messageOf(cause)}`, { cause });
  }
}

/** A value as JSON text, with each BigInt written as the integer that it is. */
export function stringifyJson(value: unknown, indent?: number | string): string {
  return whileReading("The value", () => exact.stringifyJson(value, indent));
}
