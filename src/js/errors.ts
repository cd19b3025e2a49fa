import type { Report as ReportData } from "./generated/types.js";
import { type Report, withViews } from "./report.js";

/** An edit that cannot be made, such as an edge to a step that does not exist. The workflow is unchanged. */
export class EditError extends Error {
  override name = "EditError";
}

/** The root of the errors of compiling and running. Thrown as itself for inputs that cannot be coerced. */
export class WorkflowCompilerError extends Error {
  override name = "WorkflowCompilerError";
  /** All that is wrong with a workflow that was refused. The errors of a run have none. */
  readonly report: Report | undefined;

  constructor(message?: string, options?: ErrorOptions & { report?: Report | undefined }) {
    super(message, options);
    this.report = options?.report;
  }
}

/** The workflow does not parse, or one of its references is wrong. */
export class ValidationPhaseError extends WorkflowCompilerError {
  override name = "ValidationPhaseError";
  declare readonly report: Report;
}

/** The workflow names a tool, model or schema that the host lacks, or its types disagree. */
export class TypeEnvironmentError extends WorkflowCompilerError {
  override name = "TypeEnvironmentError";
  declare readonly report: Report;
}

/** The workflow is well formed, but cannot be made into a plan. */
export class LoweringError extends WorkflowCompilerError {
  override name = "LoweringError";
  declare readonly report: Report;
}

/** A run cannot go on, as when a result breaks its contract. */
export class ExecutionError extends WorkflowCompilerError {
  override name = "ExecutionError";
}

/** A template or a condition has no value. */
export class EvaluationError extends ExecutionError {
  override name = "EvaluationError";
}

/** The classes that the engine names in what it throws. */
const ERROR_CLASSES: Record<string, new (message: string, options?: ErrorOptions & { report?: Report }) => Error> = {
  TypeError,
  EditError,
  WorkflowCompilerError,
  ValidationPhaseError,
  TypeEnvironmentError,
  LoweringError,
  ExecutionError,
  EvaluationError,
};

/** The engine throws a plain `Error` with the name of the class that it means. Anything else passes through. */
export function errorFrom(thrown: unknown): unknown {
  if (!(thrown instanceof Error) || thrown.constructor !== Error) return thrown;
  const { name, message, report }: Error & { report?: ReportData } = thrown;
  const Class = ERROR_CLASSES[name];
  return Class ? new Class(message, report && { report: withViews(report) }) : thrown;
}
