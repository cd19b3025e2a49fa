// Compiled, never run, by types.test.js.
import { compile, type Environment, LiveWorkflow, LoweringError, type RuleId, validate } from "flowvet";
import { evaluateCondition, Validator } from "flowvet/runtime";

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

// @ts-expect-error: there is no such rule.
export const misspelled: RuleId = "unsued-input";
// @ts-expect-error: there is no such severity.
validate("", { config: { rules: { "unused-result": "loud" } } });
