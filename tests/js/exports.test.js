// What an entry exports stays public for good, so a name is added here on purpose or not at all.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import manifest from "../../package.json";

const COMMON_VALUES = `EvaluationError ExecutionError LoweringError TypeEnvironmentError ValidationPhaseError
  WorkflowCompilerError init`;
const COMMON_TYPES = "ForeignEnvironment Options PackageFiles WasmSource Workflow";

const EDITOR = {
  values: `${COMMON_VALUES} EditError LiveWorkflow bundledEnvironment compile describeFlow kinds load
      missingRequirements packageEntrypoint packageFiles packageOverride parseEnvironment parseJson renameInPackage requirements
      rules stringifyJson summarize validate`,
  types: `${COMMON_TYPES} Block BlocksPlan Callable Canvas CanvasEdge CanvasFlow CanvasNode Changes
      Completion CompletionKind Config ConnectVerdict Control Cursor CustomRule DataFields DeclaredNames
      Describe DescribedFlow EdgeKind Edit Environment FieldInfo Fix Format GraphPlan GraphScope GraphStep
      Handle Handles Issue Json JsonSchema KindInfo Location NodeDescription NodeKind Occurrence Outline Cause Drawing DrawnCard DrawnHandle DrawnNote
      OutlineEdge OutlineInput OutlineStep Place Plan PlanInput ProposedHandles Report ReportData Requirement RuleExample
      RuleId RuleInfo Server Severity Stage StepRef Suppressed Suppression Symbol Thresholds Tool Usages`,
};
const HOOK = { values: "useFlowvet", types: "EditedFlow Flowvet FlowvetOptions" };

const ENTRIES = [
  { entry: "flowvet", ...EDITOR },
  { entry: "flowvet/canvas", ...EDITOR },
  {
    entry: "flowvet/runtime",
    values: `${COMMON_VALUES} MemoryStore ResultStoreError Validator checkClaims coerceInputs dereference evaluate
      evaluateCondition explainClaims runValidationStep stepClaims validateInstance`,
    types: `${COMMON_TYPES} Agent AgentPayload AssembledResult CheckedStep ClaimCheck ClaimExplanation ClaimIssue
      ClaimOptions ClaimRule ClaimSentence ClaimSpan ClaimStatus ClaimVerdict Claims Context CorrelatedPair
      CorrelationFindings DetectedPattern Explanation Findings Formatter InstanceError InstanceReport Json
      JsonObject JsonSchema PairSketch PatternFindings Period RawSeries ResultStore SchemaOptions
      SeriesSketch SeriesStats SkippedStep StepAnswer StepInput StepOptions StepRecord StepValidation TaskId
      TemporalFindings Thresholds ClaimCell Rows Table UngroundedFigure`,
  },
  {
    entry: "flowvet/langgraph",
    values: `${COMMON_VALUES} STATE_CHANNEL runInput runResult runWorkflow toStateGraph`,
    types: `${COMMON_TYPES} GraphOptions Host HostModel HostTool ModelRequest Run RunOptions RunResult
      WorkflowGraph`,
  },
  { entry: "flowvet/react", ...HOOK },
  { entry: "flowvet/canvas/react", ...HOOK },
];

const sortedWords = (text) => text.split(/\s+/).sort();

/** The names that a declaration file exports, and of those that it passes on whole. */
function declaredIn(file) {
  const text = readFileSync(file, "utf8");
  const listed = [...text.matchAll(/^export (?:type )?\{([^}]*)\}/gm)].flatMap(([, list]) =>
    list.match(/\b(?!type\b)\w+/g),
  );
  const own = text.match(/(?<=^export declare (?:const|class) )\w+/gm) ?? [];
  const passedOn = [...text.matchAll(/^export (?:type )?\* from "(.*)\.js"/gm)];
  return [...listed, ...own, ...passedOn.flatMap(([, path]) => declaredIn(new URL(`${path}.d.ts`, file)))];
}

describe.each(ENTRIES)("$entry", ({ entry, values, types }) => {
  const { types: declarations, ...conditions } = manifest.exports[entry.replace("flowvet", ".")];
  const built = (path) => new URL(`../../${path}`, import.meta.url);

  test.each(Object.entries(conditions))("exports the same values under the condition %s", async (_condition, path) => {
    expect(Object.keys(await import(built(path).href)).sort()).toEqual(sortedWords(values));
  });

  test("declares those values and these types", () => {
    expect(declaredIn(built(declarations)).sort()).toEqual(sortedWords(`${values} ${types}`));
  });
});
