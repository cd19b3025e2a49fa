import { type Options, type PackageFiles, type Requirement, requirements, ValidationPhaseError } from "flowvet";
import { useMemo } from "react";
import type { Draft } from "../draft/draft";
import { useDraft } from "../draft/useDraft";

/** The stored values that a run needs. None while the text does not parse. */
export function useRequirements(draft: Draft): Requirement[] {
  const text = useDraft(draft, "text");
  const environment = useDraft(draft, "environment");
  const files = useDraft(draft, "package")?.files;
  // biome-ignore lint/correctness/useExhaustiveDependencies: the engine's answer changes with the text too
  return useMemo(
    () =>
      files
        ? ofPackage(files, { environment: environment?.environment })
        : (draft.ask((engine) => engine.requirements()) ?? []),
    [draft, text, files, environment],
  );
}

function ofPackage(files: PackageFiles, options: Options): Requirement[] {
  try {
    return requirements(files, options);
  } catch (error) {
    if (error instanceof ValidationPhaseError) return [];
    throw error;
  }
}
