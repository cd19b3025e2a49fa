import type { Options, Workflow } from "./arguments.js";
import { editor } from "./editor-module.js";
import { LiveWorkflowBase } from "./live-workflow.js";
import type { Operations } from "./operation-types.js";
import { operationsOf } from "./operations.js";

export * from "./editor-common.js";

const operations = operationsOf(editor);

// Each has its type named, since an inferred one would lose its documentation.
export const bundledEnvironment: Operations["bundledEnvironment"] = operations.bundledEnvironment;
export const compile: Operations["compile"] = operations.compile;
export const init: Operations["init"] = operations.init;
export const kinds: Operations["kinds"] = operations.kinds;
export const load: Operations["load"] = operations.load;
export const missingRequirements: Operations["missingRequirements"] = operations.missingRequirements;
export const packageEntrypoint: Operations["packageEntrypoint"] = operations.packageEntrypoint;
export const packageFiles: Operations["packageFiles"] = operations.packageFiles;
export const packageOverride: Operations["packageOverride"] = operations.packageOverride;
export const parseEnvironment: Operations["parseEnvironment"] = operations.parseEnvironment;
export const renameInPackage: Operations["renameInPackage"] = operations.renameInPackage;
export const requirements: Operations["requirements"] = operations.requirements;
export const rules: Operations["rules"] = operations.rules;
export const summarize: Operations["summarize"] = operations.summarize;
export const validate: Operations["validate"] = operations.validate;

/**
 * A workflow that is being edited. Edits keep its comments and layout, and say which issues they added and removed.
 * One that cannot be made throws an `EditError` and changes nothing. It lives in wasm memory, so call `free()` when
 * done with it.
 */
export class LiveWorkflow extends LiveWorkflowBase {
  constructor(workflow: Workflow, options?: Options) {
    super(editor, workflow, options);
  }
}
