import { engineArguments, optionTexts, textOf, toBytes } from "./arguments.js";
import type { Editor } from "./editor-module.js";
import { fieldsOf, toJson } from "./json.js";
import type { Operations } from "./operation-types.js";
import { parseReport } from "./report.js";

export function operationsOf(editor: Editor): Operations {
  return {
    init(source) {
      return editor.load(source);
    },

    validate(workflow, options) {
      const [text, ...rest] = engineArguments(workflow, options);
      return parseReport(editor.call((engine) => engine.validate(toBytes(text), ...rest)));
    },

    load(workflow, options) {
      return parseReport(editor.call((engine) => engine.load(...engineArguments(workflow, options))));
    },

    compile(workflow, options) {
      return editor.ask((engine) => engine.compile(...engineArguments(workflow, options)));
    },

    summarize(report) {
      return editor.call((engine) => engine.summarize(toJson(report, "The report")));
    },

    rules(options) {
      const { kind, ...rest } = fieldsOf(options, ["kind", "config", "environment"], "The options");
      return editor.ask((engine) =>
        engine.rules(kind === undefined ? kind : textOf(kind, "The kind"), optionTexts(rest)),
      );
    },

    requirements(workflow, options) {
      return editor.ask((engine) => engine.requirements(...engineArguments(workflow, options)));
    },

    missingRequirements(workflow, options) {
      return editor.ask((engine) => engine.missingRequirements(...engineArguments(workflow, options)));
    },

    bundledEnvironment(name) {
      return editor.ask((engine) => engine.bundledEnvironment(textOf(name, "The environment's name")));
    },

    parseEnvironment(text) {
      return editor.ask((engine) => engine.parseEnvironment(textOf(text, "The environment's text")));
    },

    packageFiles(text) {
      return editor.ask((engine) => engine.packageFiles(textOf(text, "The package's text")));
    },

    packageEntrypoint(files) {
      return editor.ask((engine) => engine.packageEntrypoint(toJson(files, "The package")));
    },

    packageOverride(files, stepId) {
      const id = textOf(stepId, "The step's id");
      return editor.ask((engine) => engine.packageOverride(toJson(files, "The package"), id));
    },

    renameInPackage(files, symbol, to, options) {
      const given = [
        toJson(files, "The package"),
        toJson(symbol, "The symbol", 2),
        textOf(to, "The new name"),
      ] as const;
      return editor.ask((engine) => engine.renameInPackage(...given, optionTexts(options)));
    },

    kinds(format) {
      return editor.ask((engine) => engine.kinds(textOf(format, "The format")));
    },
  };
}
