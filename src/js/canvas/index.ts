// The calls of `flowvet`, on the module that reads canvases alone. The two entries share their declarations.
import type { Options, Workflow } from "../arguments.js";
import { LiveWorkflowBase } from "../live-workflow.js";
import { operationsOf } from "../operations.js";
import { editor } from "./module.js";

export * from "../editor-common.js";

export const {
  bundledEnvironment,
  compile,
  init,
  kinds,
  load,
  missingRequirements,
  packageEntrypoint,
  packageFiles,
  packageOverride,
  parseEnvironment,
  renameInPackage,
  requirements,
  rules,
  summarize,
  validate,
} = operationsOf(editor);

export class LiveWorkflow extends LiveWorkflowBase {
  constructor(workflow: Workflow, options?: Options) {
    super(editor, workflow, options);
  }
}
