// What every entry exports, so that `instanceof` holds whichever entry a class came from.
export type { ForeignEnvironment, Options, PackageFiles, Workflow } from "./arguments.js";
export {
  EvaluationError,
  ExecutionError,
  LoweringError,
  TypeEnvironmentError,
  ValidationPhaseError,
  WorkflowCompilerError,
} from "./errors.js";
export type { WasmSource } from "./loading/compile.js";
