// Compiled, never run, by types.test.js.
import { compile, type Environment, LiveWorkflow, LoweringError, type RuleId, validate } from "flowvet";
import {
  checkClaims,
  evaluateCondition,
  MemoryStore,
  ResultStoreError,
  runValidationStep,
  Validator,
} from "flowvet/runtime";

const environment: Environment = { tools: [{ name: "search", inputSchema: { type: "object" } }], providers: [] };
const report = validate("", { environment, config: { rules: { "unused-result": "off" } }, file: "graph.yaml" });

export const ruleIds: RuleId[] = report.errors.map((issue) => issue.rule);
export const line: number | undefined = report.issues[0]?.location?.line;
new LiveWorkflow({}).connect("draft", ["loop", "polish"]);

const plan = compile("");
export const layers: string[][] = plan.format === "graph" ? plan.layers : [];
export const faultCount = (error: unknown) => (error instanceof LoweringError ? error.report.errors.length : 0);
export const holds: boolean = evaluateCondition("1 < 2", { state: {} });
export const place: string | undefined = new Validator({ type: "string" }).validate(1).errors[0]?.path;

const analysis = { temporal: { stats: { stress: { trend: "increasing" } } }, explanation: { narrative: "It fell." } };
export const start: number | undefined = checkClaims({ claims: [""], findings: analysis }).issues[0]?.span.start;
const answer = await runValidationStep(analysis, {
  agent: async ({ claims }, { signal }) => ({ valid: !signal.aborted, issues: claims }),
  formatters: { length: ({ result }) => result.length },
  store: new MemoryStore(),
  taskId: "task-1",
});
export const contradictions: number = answer.skipped ? 0 : answer.claimCheck.issues.length;
export const unsaved = (error: unknown) => error instanceof ResultStoreError && error.result.claimCheck.valid;

// @ts-expect-error: a coefficient is a number.
checkClaims({ claims: [], findings: { correlation: { pairs: [{ r: "high" }] } } });
// @ts-expect-error: there is no such rule.
export const misspelled: RuleId = "unsued-input";
// @ts-expect-error: there is no such severity.
validate("", { config: { rules: { "unused-result": "loud" } } });
