// Made from the Rust types by `FLOWVET_UPDATE=1 cargo test --lib`.

/** With a slash, it is the id of a custom rule. */
export type RuleId =
  | "syntax"
  | "unsupported-format"
  | "limit-exceeded"
  | "invalid-field"
  | "missing-field"
  | "unknown-field"
  | "unknown-kind"
  | "duplicate-id"
  | "empty-workflow"
  | "unknown-dependency"
  | "cycle"
  | "unknown-output"
  | "after-output"
  | "unknown-target"
  | "target-not-downstream"
  | "invalid-router"
  | "router-without-subject"
  | "invalid-connection"
  | "invalid-branch"
  | "missing-part"
  | "multiple-starts"
  | "open-loop"
  | "response-mismatch"
  | "no-start"
  | "unreachable-step"
  | "stalled-step"
  | "empty-output"
  | "no-result"
  | "unused-result"
  | "isolated-step"
  | "unwired-steps"
  | "unused-input"
  | "single-field-input"
  | "invalid-expression"
  | "unknown-variable"
  | "out-of-scope"
  | "unordered-read"
  | "maybe-unset"
  | "unknown-property"
  | "shapeless-source"
  | "type-mismatch"
  | "conflicting-writes"
  | "literal-braces"
  | "not-interpolated"
  | "no-instructions"
  | "no-model"
  | "default-model"
  | "unknown-model"
  | "missing-schema"
  | "unknown-schema"
  | "invalid-schema"
  | "schema-disables-tools"
  | "too-few-tool-rounds"
  | "unknown-callable"
  | "unexpected-argument"
  | "result-mismatch"
  | "misspelled-tool"
  | "missing-tool"
  | "body-only-tool"
  | "toolless-agent"
  | "suspected-capability"
  | "missing-argument"
  | "unused-argument"
  | "missing-setting"
  | "unknown-setting"
  | "missing-credential"
  | "secret-in-prompt"
  | "unused-secret"
  | "undeclared-secret"
  | "hardcoded-secret"
  | "unused-suppression"
  | "engine-refuses"
  | `${string}/${string}`;

/**
 * A JSON Schema.
 */
export type JsonSchema = boolean | { readonly [keyword: string]: unknown };

/**
 * What the host has. An absent key means "unknown", and an empty one "there are none".
 */
export type Environment = { tools?: Array<Tool>, 
/**
 * `tools` is partial, so a tool that it lacks is not reported.
 */
moreTools?: boolean, providers?: Array<string>, models?: Array<string>, schemas?: { [key in string]: JsonSchema | null }, callables?: { [key in string]: Callable | null }, config?: JsonSchema, servers?: Array<Server>, values?: { [name: string]: string | boolean | null | undefined }, canvas?: Canvas, 
/**
 * What `n8n export:nodes` writes.
 */
nodeTypes?: readonly object[], };

/**
 * A tool, in MCP's shape.
 */
export type Tool = { name: string, title?: string, description?: string, inputSchema?: JsonSchema, outputSchema?: JsonSchema, settingsSchema?: JsonSchema, capabilities?: Array<string>, secretParameters?: { [parameter: string]: { format?: string, help?: string } }, };

export type Callable = { parameters?: Array<string>, required?: Array<string>, variadic?: boolean, };

export type Server = { name: string, enabled?: boolean, config?: { [key: string]: unknown }, };

export type Config = { rules?: { [rule in RuleId]?: Severity | "off" }, ignore?: Array<Suppression>, 
/**
 * Whether suppressions written in the workflow count. They do, unless this is false.
 */
inlineIgnores?: boolean, 
/**
 * The formats that may pass. A workflow in any other is refused.
 */
formats?: readonly Format[], 
/**
 * The settings of the claims check.
 */
claims?: Partial<Thresholds>, 
/**
 * The host's own rules.
 */
custom?: Array<CustomRule>, };

/**
 * The host's own node types, for React Flow's `{ nodes, edges }`.
 */
export type Canvas = { kinds?: { [key in string]: NodeKind }, placeholders?: readonly string[], names?: "id" | "label", globals?: { [key in string]: JsonSchema }, namespaces?: { inputs?: string, variables?: string, secrets?: string }, descriptions?: boolean, cycles?: "forbid" | "allow", expressions?: "javascript" | "jinja", foldNames?: boolean, };

/**
 * What a node type is, or what one node is beyond its type.
 */
export type NodeKind = { 
/**
 * For one node: the kind, in place of its `type`.
 */
kind?: string, role?: "start" | "step" | "router" | "container" | "end" | "note", data?: JsonSchema, output?: JsonSchema, templates?: DataFields, prompts?: DataFields, reads?: DataFields, secrets?: DataFields, model?: DataFields, tools?: DataFields, back?: DataFields, backTo?: string, writes?: DeclaredNames, inputs?: DeclaredNames, locals?: DeclaredNames, handles?: { in?: { [id: string]: Handle }, out?: { [id: string]: Handle } }, join?: "any" | "all" | "handles", name?: string, merges?: boolean, readsInputs?: boolean, exports?: boolean, outputFields?: DataFields, over?: DataFields, parallel?: boolean | DataFields, };

/**
 * Keys of `data`, each perhaps several joined by `/`.
 */
export type DataFields = string | readonly string[];

/**
 * The fields that hold some names, or the names themselves with their schemas.
 */
export type DeclaredNames = DataFields | { readonly [name: string]: JsonSchema };

export type Handle = { type?: string | readonly string[], required?: boolean, back?: boolean, attach?: boolean, max?: number, failure?: boolean, body?: boolean, };

/**
 * A rule of the host's own. `required`, `matches` and `mustNotMatch` speak of its `field`.
 */
export type CustomRule = { 
/**
 * With a slash, as in `acme/no-shell`, it can never clash with one of flowvet's.
 */
id: string, summary: string, severity?: Severity, kinds?: Array<string>, field?: string, required?: boolean, matches?: string, mustNotMatch?: string, forbidTools?: Array<string>, forbidModels?: Array<string>, };

/**
 * The file format of a workflow.
 */
export type Format = "graph" | "blocks" | "canvas" | "dify" | "n8n" | "flowise" | "langflow";

/**
 * How much an issue matters. Only errors refuse a workflow.
 */
export type Severity = "error" | "warning" | "info";

/**
 * The verdict on one workflow.
 */
export type Report = { 
/**
 * No issue is an error, gaps included.
 */
ok: boolean, 
/**
 * None when the document could not be read.
 */
format: Format | null, 
/**
 * What could not be checked: parts of the environment that were absent, and what is past flowvet's reach.
 */
unchecked: Array<string>, 
/**
 * The same, each with its reason.
 */
blindSpots: Array<BlindSpot>, 
/**
 * In the order of the document.
 */
issues: Array<Issue>, 
/**
 * The issues that a suppression took out of `issues`.
 */
suppressed: Array<Suppressed>, 
/**
 * How many issues were left out, past the limit on one report.
 */
omitted: number, };

/**
 * One fault.
 */
export type Issue = { 
/**
 * Unique in the report, and the same after unrelated edits.
 */
key: string, 
/**
 * The rule's id.
 */
rule: RuleId, 
/**
 * After the config.
 */
severity: Severity, 
/**
 * An error that a new tool would mend.
 */
gap: boolean, 
/**
 * The id of the innermost step at fault.
 */
step: string | null, 
/**
 * That step's ids from the top level down, since bodies may reuse an id.
 */
stepPath: Array<string>, 
/**
 * The offending name.
 */
subject: string | null, 
/**
 * One plain sentence.
 */
message: string, 
/**
 * The technical half.
 */
detail: string | null, 
/**
 * What to do.
 */
suggestion: string | null, 
/**
 * A JSON Pointer into the document.
 */
path: string, 
/**
 * The words at fault within the text at `path`, in UTF-16 units. None if it is the whole value.
 */
range: [number, number] | null, 
/**
 * None for a workflow that was given as an object.
 */
location: Location | null, 
/**
 * Edits that a program can apply.
 */
fixes: Array<Fix>, };

/**
 * A stretch of the source. Lines and columns count from 1, in UTF-16 units, and the end is exclusive.
 */
export type Location = { file: string | null, line: number, column: number, endLine: number, endColumn: number, };

/**
 * A change that removes an issue.
 */
export type Fix = { 
/**
 * For a button.
 */
title: string, 
/**
 * It guesses nothing about what the author meant.
 */
safe: boolean, 
/**
 * To be applied together, to the workflow that the report is of.
 */
edits: Array<Edit>, };

/**
 * What a rule checks, and why.
 */
export type RuleInfo = { 
/**
 * Public and stable.
 */
id: RuleId, 
/**
 * Before any config. For a rule that is `opt_in` it is only the usual choice, and JSON has "off".
 */
severity: Severity | "off", 
/**
 * It is off, unless a config gives it a severity.
 */
optIn: boolean, 
/**
 * The kinds of issue that neurosurfer 2.0 gives for the same fault. `load` is a refusal by its loader.
 */
upstream: Array<string>, 
/**
 * Its errors are mended by supplying a tool.
 */
gap: boolean, 
/**
 * Its errors leave nothing to run, so no config lowers them.
 */
fixed: boolean, 
/**
 * The stage of compiling that its errors usually stop.
 */
stage: Stage, 
/**
 * The kinds of step that it speaks about. None, for a rule about the workflow as a whole.
 */
kinds: Array<string>, 
/**
 * Its heading in the reference.
 */
section: string, 
/**
 * One sentence.
 */
summary: string, 
/**
 * The exact condition, and why it matters.
 */
explanation: string, 
/**
 * A workflow that breaks it, and one that does not.
 */
example: RuleExample, };

/**
 * Two workflows in YAML.
 */
export type RuleExample = { 
/**
 * Has one issue, of this rule.
 */
bad: string, 
/**
 * Has none.
 */
good: string, 
/**
 * The environment that both are checked in, as YAML.
 */
environment: string | null, };

/**
 * A stored value that a run needs, or something that must be installed or set up for it.
 */
export type Requirement = { 
/**
 * As the workflow spells it.
 */
name: string, 
/**
 * A stored value has none.
 */
kind?: RequirementKind, 
/**
 * A run cannot do without it.
 */
required: boolean, 
/**
 * It is set, and has no problem.
 */
satisfied: boolean, 
/**
 * Why a value that is set cannot be used. It never quotes the value.
 */
problem: string | null, 
/**
 * What needs it: `node:<id>` or `server:<name>`, or else `workflow`.
 */
sources: Array<string>, };

/**
 * What a requirement is, if it is no stored value.
 */
export type RequirementKind = "plugin" | "model" | "knowledge-base" | "tool" | "credential" | "workflow";

/**
 * One change to a workflow. A `path` is a JSON Pointer, as in an issue.
 */
export type Edit = { "op": "addStep", step: object, place?: Place, } | { "op": "removeStep", step: StepRef, } | { "op": "moveStep", step: StepRef, place: Place, } | { "op": "placeStep", step: StepRef, position: [number, number], } | { "op": "setField", step: StepRef | null, field: string, value?: unknown, } | { "op": "setInput", name: string, declaration?: object, } | { "op": "setOutputs", outputs: unknown, } | { "op": "connect", from: StepRef, to: StepRef, } | { "op": "connectHandles", from: StepRef, to: StepRef, sourceHandle?: string | null, targetHandle?: string | null, } | { "op": "disconnect", from: StepRef, to: StepRef, } | { "op": "disconnectHandles", from: StepRef, to: StepRef, sourceHandle?: string | null, targetHandle?: string | null, } | { "op": "rename", symbol: Symbol, to: string, } | { "op": "replaceWords", path: string, start: number, old: string, new: string, } | { "op": "renameKey", path: string, to: string, } | { "op": "append", step: StepRef, field: string, item: string, } | { "op": "replace", workflow: string | object, } | { "op": "setEnvironment", environment: Environment, } | { "op": "batch", edits: Array<Edit>, };

/**
 * A step's id, or its ids from the top level down.
 */
export type StepRef = string | Array<string>;

/**
 * What a canvas draws.
 */
export type Outline = { format: Format | null, name: string | null, inputs: Array<OutlineInput>, 
/**
 * The ids of the steps that are returned.
 */
outputs: Array<string>, 
/**
 * Each container comes before its steps.
 */
steps: Array<OutlineStep>, edges: Array<OutlineEdge>, 
/**
 * For a format whose files hold their own picture.
 */
drawing?: Drawing, };

/**
 * A declared input.
 */
export type OutlineInput = { name: string, type: string, required: boolean, 
/**
 * A JSON Pointer to its whole declaration.
 */
pointer: string, 
/**
 * A JSON Pointer to the mapping of its fields, or to the bare word that is its type.
 */
fields: string, };

/**
 * A box.
 */
export type OutlineStep = { 
/**
 * In a broken workflow it may be empty or repeated.
 */
id: string, path: Array<string>, 
/**
 * The JSON Pointer to the step, which the `path` of its issues starts with.
 */
pointer: string, kind: string, 
/**
 * The names that it stores, and those that it binds for its body.
 */
variables: Array<string>, name: string | null, 
/**
 * A line of its content, with secrets masked.
 */
summary: string | null, 
/**
 * Its container's index in `steps`.
 */
parent: number | null, 
/**
 * Which body of its container it is in, where there are several.
 */
branch: string | null, container: boolean, 
/**
 * The names of its bodies, where there are several.
 */
branches: Array<string>, };

/**
 * An arrow, between indexes in `steps`.
 */
export type OutlineEdge = { from: number, to: number, kind: EdgeKind, label: string | null, };

/**
 * Why one step follows another.
 */
export type EdgeKind = "dependency" | "route" | "error" | "sequence" | "attachment" | "back";

/**
 * How a workflow is drawn in its own editor. Its lists follow those of the outline.
 */
export type Drawing = { 
/**
 * The width and height that a node usually takes there, with the gap to the next.
 */
footprint: [number, number], 
/**
 * One for each step.
 */
cards: Array<DrawnCard>, 
/**
 * For each edge, the handles of its source and its target. It stands for one edge of the file with each pair.
 */
handles: Array<Array<[string | null, string | null]>>, 
/**
 * They are no steps.
 */
notes: Array<DrawnNote>, };

/**
 * A step's place and its handles. On a side that lists none, it takes any edge.
 */
export type DrawnCard = { 
/**
 * Within its container.
 */
position: [number, number] | null, inputs: Array<DrawnHandle>, outputs: Array<DrawnHandle>, };

/**
 * Where an edge meets a step.
 */
export type DrawnHandle = { id: string, 
/**
 * Empty for a step's only way in or out.
 */
label: string, 
/**
 * An edge here makes one step a part of another.
 */
part: boolean, 
/**
 * It has no edge and seldom needs one, so that a canvas may leave it out.
 */
minor: boolean, };

/**
 * A comment on the canvas.
 */
export type DrawnNote = { text: string, position: [number, number], size: [number, number], };

/**
 * Why an issue arises.
 */
export type Cause = { 
/**
 * The path of the step whose value is read.
 */
source: Array<string> | null, 
/**
 * Steps that follow each other: from the branch that skips that step on to the reader, or once round a cycle.
 */
way: Array<Array<string>>, };

/**
 * Any JSON value.
 */
export type Json = null | boolean | number | bigint | string | Json[] | { [key: string]: Json };

/**
 * The stages of compiling that can fail, in order.
 */
export type Stage = "parse" | "types" | "references" | "lowering";

/**
 * What to run, and in which order.
 */
export type Plan = { "format": "graph" } & GraphPlan | { "format": "blocks" } & BlocksPlan | { "format": "canvas" } & GraphPlan | { "format": "dify" } & GraphPlan | { "format": "n8n" } & GraphPlan | { "format": "flowise" } & GraphPlan | { "format": "langflow" } & GraphPlan;

export type PlanInput = { name: string, 
/**
 * With synonyms resolved.
 */
type: string, required: boolean, default: Json, };

export type GraphPlan = { name: string, inputs: Array<PlanInput>, 
/**
 * Ids. The steps of a layer may run together, once the layers before it are done.
 */
layers: Array<Array<string>>, 
/**
 * Each after those that it waits for.
 */
steps: Array<GraphStep>, outputs: Array<string>, };

/**
 * The top level of a graph, or one body.
 */
export type GraphScope = { 
/**
 * Ids. The steps of a layer may run together, once the layers before it are done.
 */
layers: Array<Array<string>>, 
/**
 * Each after those that it waits for.
 */
steps: Array<GraphStep>, outputs: Array<string>, };

export type GraphStep = { id: string, kind: string, dependsOn: Array<string>, 
/**
 * The ids of the steps that are attached to it. A step that is only a part lies in no layer.
 */
parts?: Array<string>, body: GraphScope | null, 
/**
 * Its other fields, as written.
 */
fields: { [field: string]: Json }, };

export type BlocksPlan = { inputs: Array<PlanInput>, 
/**
 * In running order.
 */
steps: Array<Block>, 
/**
 * A template, or null.
 */
output: Json, };

export type Block = { id: string, 
/**
 * Where its result is stored. An `if` has none.
 */
out: string | null, 
/**
 * What the result must satisfy before it is stored.
 */
schema: Json, 
/**
 * The roots that it and its inner blocks may look up in the state.
 */
reads: Array<string>, meta: { [key: string]: Json }, } & ({ "type": "task", arguments: { [name: string]: Json }, value: Json, } | { "type": "tool", tool: string, arguments: { [name: string]: Json }, } | { "type": "llm", model: string, prompt: string, arguments: { [name: string]: Json }, 
/**
 * The answer is an object, and not text.
 */
json: boolean, temperature: number | null, maxTokens: number | null, } | { "type": "if", condition: string, then: Array<Block>, else: Array<Block>, } | { "type": "for_each", items: string, itemVar: string, indexVar: string, body: Array<Block>, 
/**
 * The name whose value is collected after each round, if the loop has an `out`.
 */
collect: string | null, });

/**
 * What a block does. `arguments`, `value`, `prompt` and `items` are templates.
 */
export type Action = { "type": "task", arguments: { [name: string]: Json }, value: Json, } | { "type": "tool", tool: string, arguments: { [name: string]: Json }, } | { "type": "llm", model: string, prompt: string, arguments: { [name: string]: Json }, 
/**
 * The answer is an object, and not text.
 */
json: boolean, temperature: number | null, maxTokens: number | null, } | { "type": "if", condition: string, then: Array<Block>, else: Array<Block>, } | { "type": "for_each", items: string, itemVar: string, indexVar: string, body: Array<Block>, 
/**
 * The name whose value is collected after each round, if the loop has an `out`.
 */
collect: string | null, };

/**
 * What a run needs next.
 */
export type Request = { "kind": "tool", block: string, tool: string, arguments: { [name: string]: Json }, } | { "kind": "model", block: string, model: string, prompt: string, inputs: { [name: string]: Json }, parameters: ModelParameters, meta: { [key: string]: Json }, 
/**
 * What the answer must satisfy, in `json` mode.
 */
schema: { [keyword: string]: Json } | null, } | { "kind": "done", 
/**
 * The state keys that were written, traces included.
 */
updates: { [name: string]: Json }, };

/**
 * Those that the block sets.
 */
export type ModelParameters = { temperature?: number, max_tokens?: number, };

/**
 * Whether a value satisfies a schema.
 */
export type InstanceReport = { 
/**
 * There is no error.
 */
ok: boolean, 
/**
 * The first ones, up to a hundred.
 */
errors: Array<InstanceError>, };

/**
 * One way in which a value breaks a schema.
 */
export type InstanceError = { 
/**
 * Such as `$.rows[2].id`.
 */
path: string, 
/**
 * It never quotes the value.
 */
message: string, };

/**
 * Moves the issues that match it from `issues` to `suppressed`.
 */
export type Suppression = { rule: RuleId, step?: StepRef, subject?: string, reason?: string, };

/**
 * Something that could not be checked.
 */
export type BlindSpot = { 
/**
 * As `unchecked` lists it.
 */
name: string, 
/**
 * Why, in one sentence.
 */
message: string, 
/**
 * How many steps it concerns.
 */
steps: number, 
/**
 * The name is a key of the environment, which would let it be checked.
 */
needsEnvironment: boolean, };

/**
 * An issue that does not count.
 */
export type Suppressed = { 
/**
 * As the suppression gives it.
 */
reason: string | null, 
/**
 * Unique in the report, and the same after unrelated edits.
 */
key: string, 
/**
 * The rule's id.
 */
rule: RuleId, 
/**
 * After the config.
 */
severity: Severity, 
/**
 * An error that a new tool would mend.
 */
gap: boolean, 
/**
 * The id of the innermost step at fault.
 */
step: string | null, 
/**
 * That step's ids from the top level down, since bodies may reuse an id.
 */
stepPath: Array<string>, 
/**
 * The offending name.
 */
subject: string | null, 
/**
 * One plain sentence.
 */
message: string, 
/**
 * The technical half.
 */
detail: string | null, 
/**
 * What to do.
 */
suggestion: string | null, 
/**
 * A JSON Pointer into the document.
 */
path: string, 
/**
 * The words at fault within the text at `path`, in UTF-16 units. None if it is the whole value.
 */
range: [number, number] | null, 
/**
 * None for a workflow that was given as an object.
 */
location: Location | null, 
/**
 * Edits that a program can apply.
 */
fixes: Array<Fix>, };

/**
 * Where in a workflow a step goes.
 */
export type Place = { 
/**
 * The container. Without one, the top level.
 */
parent?: StepRef | null, 
/**
 * `then` or `else`, in an `if`. The first is the default.
 */
branch?: string | null, 
/**
 * Among the steps that are there once the edit is made. Without one, the end.
 */
index?: number | null, };

/**
 * Something with a name.
 */
export type Symbol = { step: StepRef, } | { input: string, } | { variable: string, of?: StepRef | null, };

/**
 * What an edit does to the report. An issue whose words or severity change is in both lists.
 */
export type Changes = { added: Array<Issue>, removed: Array<Issue>, };

/**
 * Whether an edge may be made.
 */
export type ConnectVerdict = { 
/**
 * The edge is new, and is no fault in itself.
 */
ok: boolean, 
/**
 * Why not, in one plain sentence.
 */
reason: string | null, };

/**
 * The places of one name, in the order of the document.
 */
export type Usages = { 
/**
 * A variable may have several.
 */
definitions: Array<Occurrence>, 
/**
 * For a step, also the edges, routes and outputs that name it.
 */
reads: Array<Occurrence>, };

/**
 * One place where a name stands. The fields are those of an issue.
 */
export type Occurrence = { step: string | null, stepPath: Array<string>, path: string, location: Location | null, };

/**
 * A position in a field.
 */
export type Cursor = { 
/**
 * Without one, the field is the workflow's own.
 */
step?: StepRef | null, 
/**
 * A key, or keys joined by `/`.
 */
field: string, 
/**
 * In UTF-16 units. Without one, the end.
 */
offset?: number | null, 
/**
 * What the field holds in the editor, if that is ahead of the workflow.
 */
text?: string | null, };

/**
 * One thing that can be written.
 */
export type Completion = { label: string, kind: CompletionKind, 
/**
 * Replaces the field's text from `from` to `to`, in UTF-16 units.
 */
insert: string, from: number, to: number, 
/**
 * Such as `string` or `array | null`, if it is known.
 */
type: string | null, 
/**
 * In some run the value is not there.
 */
maybeUnset: boolean, };

/**
 * What a completion names.
 */
export type CompletionKind = "input" | "step" | "variable" | "local" | "namespace" | "field" | "kind" | "tool" | "model";

/**
 * One kind of step.
 */
export type KindInfo = { name: string, summary: string, 
/**
 * The most important first. Its id, kind, edges and bodies are left to the canvas.
 */
fields: Array<FieldInfo>, 
/**
 * A new step of this kind, but for its `id`.
 */
blank: { [field: string]: Json }, };

/**
 * One field of a kind.
 */
export type FieldInfo = { key: string, label: string, control: Control, required: boolean, 
/**
 * Seldom needed, so that a form may fold it away.
 */
advanced: boolean, 
/**
 * For a `choice`.
 */
choices: Array<string>, };

/**
 * What a field holds.
 */
export type Control = "text" | "template" | "expression" | "number" | "boolean" | "choice" | "list" | "json";

/**
 * `config.claims`. Start from `Thresholds::default()`.
 */
export type Thresholds = { 
/**
 * A series without a given trend is stable if it moves by less than this, in percent.
 */
stable: number, 
/**
 * "Flat" is wrong for a move of more than this, in percent.
 */
steady: number, 
/**
 * "Soared" is wrong for a move of less than this, in percent.
 */
sharp: number, 
/**
 * "Edged up" is wrong for a move of more than this, in percent.
 */
slight: number, 
/**
 * How far off a plain number may be, in percent.
 */
tolerance: number, 
/**
 * How far off a number after "about" may be, in percent.
 */
about: number, 
/**
 * A correlation is strong above this.
 */
strong: number, 
/**
 * A correlation is moderate from this.
 */
moderate: number, 
/**
 * A correlation is weak from this.
 */
weak: number, 
/**
 * How far the moderate and weak lines may be overstepped.
 */
slack: number, 
/**
 * The confidence that a pattern needs to be called certain.
 */
certain: number, 
/**
 * The confidence that a pattern needs to be called clear, or not to be denied.
 */
firm: number, 
/**
 * The sample that certainty needs.
 */
minSample: number, 
/**
 * The largest p that is significant.
 */
alpha: number, };

/**
 * The verdict on a list of claims.
 */
export type ClaimCheck = { 
/**
 * There is no issue.
 */
valid: boolean, 
/**
 * By claim, then by position.
 */
issues: Array<ClaimIssue>, 
/**
 * One for each claim.
 */
claims: Array<ClaimVerdict>, 
/**
 * Figures that nothing in the findings supports or contradicts. They leave `valid` as it is.
 */
ungrounded: Array<UngroundedFigure>, };

/**
 * Words that a figure contradicts.
 */
export type ClaimIssue = { 
/**
 * The rule that they break.
 */
rule: ClaimRule, 
/**
 * The claim's place in the list.
 */
claim: number, 
/**
 * The whole sentence, as written.
 */
sentence: string, 
/**
 * The words at fault, in the claim.
 */
span: ClaimSpan, 
/**
 * One plain sentence.
 */
message: string, 
/**
 * The figure that contradicts them.
 */
detail: string, 
/**
 * The cells that it rests on, at most 24.
 */
cells: Array<ClaimCell>, 
/**
 * The right figure, to put in place of `span`, where there is one.
 */
replacement: string | null, };

/**
 * The things that a narrative is held to.
 */
export type ClaimRule = "figure-accuracy" | "temporal-accuracy" | "comparison-accuracy" | "correlation-accuracy" | "pattern-alignment" | "confidence-bounds";

/**
 * A part of a claim: bytes in Rust, and UTF-16 units in JavaScript and in JSON that the program writes.
 */
export type ClaimSpan = { 
/**
 * Included.
 */
start: number, 
/**
 * Excluded.
 */
end: number, };

/**
 * The verdict on one claim.
 */
export type ClaimVerdict = { 
/**
 * The worst of its sentences'.
 */
status: ClaimStatus, };

/**
 * What the findings say of a text.
 */
export type ClaimStatus = "unchecked" | "supported" | "contradicted";

/**
 * A cell that a verdict rests on.
 */
export type ClaimCell = { 
/**
 * The table's place in `tables`, or null for a point of a series.
 */
table: number | null, 
/**
 * The row's place below the header, from 0.
 */
row: number, 
/**
 * The column's header, or the series' name.
 */
column: string, 
/**
 * The row's labels and its time.
 */
label: string, 
/**
 * Its figure.
 */
value: number, };

/**
 * A figure that was tied to nothing, and that no cell or total equals.
 */
export type UngroundedFigure = { 
/**
 * The claim's place in the list.
 */
claim: number, 
/**
 * Where it stands in the claim.
 */
span: ClaimSpan, 
/**
 * As it is written.
 */
text: string, };

/**
 * The verdict with its grounds.
 */
export type ClaimExplanation = { 
/**
 * As `checkClaims` gives it.
 */
check: ClaimCheck, 
/**
 * Every sentence, in order.
 */
sentences: Array<ClaimSentence>, 
/**
 * The series that sentences speak of.
 */
series: Array<SeriesSketch>, 
/**
 * The pairs that sentences speak of.
 */
pairs: Array<PairSketch>, };

/**
 * The verdict on one sentence.
 */
export type ClaimSentence = { 
/**
 * The claim's place in the list.
 */
claim: number, 
/**
 * Where it stands in the claim.
 */
span: ClaimSpan, 
/**
 * What the findings say of it.
 */
status: ClaimStatus, 
/**
 * Places in `check.issues`.
 */
issues: Array<number>, 
/**
 * The figures that confirm parts of it.
 */
support: Array<string>, 
/**
 * The cells that confirm parts of it.
 */
cells: Array<ClaimCell>, 
/**
 * Places in `series`.
 */
series: Array<number>, 
/**
 * Places in `pairs`.
 */
pairs: Array<number>, };

/**
 * A series, small enough to plot.
 */
export type SeriesSketch = { 
/**
 * As the findings spell it.
 */
name: string, 
/**
 * As the findings spell it.
 */
unit: string | null, 
/**
 * At most 240 of (position, value), with the highs and lows kept. Empty without raw values.
 */
points: Array<[number, number]>, 
/**
 * The first value.
 */
first: number | null, 
/**
 * The last value.
 */
last: number | null, 
/**
 * The least value.
 */
min: number | null, 
/**
 * The greatest value.
 */
max: number | null, 
/**
 * The mean.
 */
mean: number | null, };

/**
 * Two series against each other, small enough to plot.
 */
export type PairSketch = { 
/**
 * The series across.
 */
a: string, 
/**
 * The series upward.
 */
b: string, 
/**
 * Pearson's coefficient, unless the pair was not measured.
 */
r: number | null, 
/**
 * The sample.
 */
n: number | null, 
/**
 * At most 240 of (a, b). Empty without raw values.
 */
points: Array<[number, number]>, };
