// Compiled, never run, by types.test.js.
import { type Environment, LiveWorkflow, type RuleId, validate } from "flowvet";

const environment: Environment = { tools: [{ name: "search", inputSchema: { type: "object" } }], providers: [] };
const report = validate("", { environment, config: { rules: { "unused-result": "off" } }, file: "graph.yaml" });

export const ruleIds: RuleId[] = report.errors.map((issue) => issue.rule);
export const line: number | undefined = report.issues[0]?.location?.line;
new LiveWorkflow({}).connect("draft", ["loop", "polish"]);

// @ts-expect-error: there is no such rule.
export const misspelled: RuleId = "unsued-input";
// @ts-expect-error: there is no such severity.
validate("", { config: { rules: { "unused-result": "loud" } } });
