//! The npm package's types.

#![allow(dead_code, reason = "the input types only describe what `from_value` reads")]

use std::collections::HashMap;

use ts_rs::TS;

use crate::claims::{
    ClaimCell, ClaimCheck, ClaimExplanation, ClaimIssue, ClaimRule, ClaimSentence, ClaimSpan, ClaimStatus,
    ClaimVerdict, PairSketch, SeriesSketch, UngroundedFigure,
};
use crate::runtime::{InstanceError, InstanceReport, ModelParameters, Request};
use crate::{
    Action, BlindSpot, Block, BlocksPlan, Cause, Changes, Completion, CompletionKind, ConnectVerdict, Control, Cursor,
    Drawing, DrawnCard, DrawnHandle, DrawnNote, EdgeKind, Edit, FieldInfo, Fix, Format, GraphPlan, GraphScope,
    GraphStep, Issue, KindInfo, Location, Occurrence, Outline, OutlineEdge, OutlineInput, OutlineStep, Place, Plan,
    PlanInput, Report, Requirement, RequirementKind, RuleExample, RuleInfo, Severity, Stage, StepRef, Suppressed,
    Symbol, Thresholds, Usages,
};

/// Any JSON value.
#[derive(TS)]
#[ts(type = "null | boolean | number | bigint | string | Json[] | { [key: string]: Json }")]
struct Json;

/// A JSON Schema.
#[derive(TS)]
#[ts(type = "boolean | { readonly [keyword: string]: unknown }")]
struct JsonSchema;

/// What the host has. An absent key means "unknown", and an empty one "there are none".
#[derive(TS)]
#[ts(optional_fields)]
struct Environment {
    tools: Option<Vec<Tool>>,
    /// `tools` is partial, so a tool that it lacks is not reported.
    #[ts(rename = "moreTools")]
    more_tools: Option<bool>,
    providers: Option<Vec<String>>,
    models: Option<Vec<String>>,
    schemas: Option<HashMap<String, Option<JsonSchema>>>,
    callables: Option<HashMap<String, Option<Callable>>>,
    config: Option<JsonSchema>,
    servers: Option<Vec<Server>>,
    #[ts(optional, type = "{ [name: string]: string | boolean | null | undefined }")]
    values: Option<()>,
    canvas: Option<Canvas>,
    /// What `n8n export:nodes` writes.
    #[ts(optional, rename = "nodeTypes", type = "readonly object[]")]
    node_types: Option<()>,
}

/// The host's own node types, for React Flow's `{ nodes, edges }`.
#[derive(TS)]
#[ts(optional_fields, rename_all = "camelCase")]
struct Canvas {
    kinds: Option<HashMap<String, NodeKind>>,
    #[ts(optional, type = "readonly string[]")]
    placeholders: Option<()>,
    #[ts(optional, type = "\"id\" | \"label\"")]
    names: Option<()>,
    globals: Option<HashMap<String, JsonSchema>>,
    #[ts(optional, type = "{ inputs?: string, variables?: string, secrets?: string }")]
    namespaces: Option<()>,
    descriptions: Option<bool>,
    #[ts(optional, type = "\"forbid\" | \"allow\"")]
    cycles: Option<()>,
    #[ts(optional, type = "\"javascript\" | \"jinja\"")]
    expressions: Option<()>,
    fold_names: Option<bool>,
}

/// Keys of `data`, each perhaps several joined by `/`.
#[derive(TS)]
#[ts(type = "string | readonly string[]")]
struct DataFields;

/// The fields that hold some names, or the names themselves with their schemas.
#[derive(TS)]
#[ts(type = "DataFields | { readonly [name: string]: JsonSchema }")]
struct DeclaredNames;

/// What a node type is, or what one node is beyond its type.
#[derive(TS)]
#[ts(optional_fields, rename_all = "camelCase")]
struct NodeKind {
    /// For one node: the kind, in place of its `type`.
    kind: Option<String>,
    #[ts(optional, type = "\"start\" | \"step\" | \"router\" | \"container\" | \"end\" | \"note\"")]
    role: Option<()>,
    data: Option<JsonSchema>,
    output: Option<JsonSchema>,
    templates: Option<DataFields>,
    prompts: Option<DataFields>,
    reads: Option<DataFields>,
    secrets: Option<DataFields>,
    model: Option<DataFields>,
    tools: Option<DataFields>,
    back: Option<DataFields>,
    back_to: Option<String>,
    writes: Option<DeclaredNames>,
    inputs: Option<DeclaredNames>,
    locals: Option<DeclaredNames>,
    #[ts(optional, type = "{ in?: { [id: string]: Handle }, out?: { [id: string]: Handle } }")]
    handles: Option<()>,
    #[ts(optional, type = "\"any\" | \"all\" | \"handles\"")]
    join: Option<()>,
    name: Option<String>,
    merges: Option<bool>,
    reads_inputs: Option<bool>,
    exports: Option<bool>,
    output_fields: Option<DataFields>,
    over: Option<DataFields>,
    #[ts(optional, type = "boolean | DataFields")]
    parallel: Option<()>,
}

#[derive(TS)]
#[ts(optional_fields)]
struct Handle {
    #[ts(optional, type = "string | readonly string[]")]
    r#type: Option<()>,
    required: Option<bool>,
    back: Option<bool>,
    attach: Option<bool>,
    max: Option<u32>,
    failure: Option<bool>,
    body: Option<bool>,
}

/// A tool, in MCP's shape.
#[derive(TS)]
#[ts(optional_fields, rename_all = "camelCase")]
struct Tool {
    name: String,
    title: Option<String>,
    description: Option<String>,
    input_schema: Option<JsonSchema>,
    output_schema: Option<JsonSchema>,
    settings_schema: Option<JsonSchema>,
    capabilities: Option<Vec<String>>,
    #[ts(optional, type = "{ [parameter: string]: { format?: string, help?: string } }")]
    secret_parameters: Option<()>,
}

#[derive(TS)]
#[ts(optional_fields)]
struct Callable {
    parameters: Option<Vec<String>>,
    required: Option<Vec<String>>,
    variadic: Option<bool>,
}

#[derive(TS)]
#[ts(optional_fields)]
struct Server {
    name: String,
    enabled: Option<bool>,
    #[ts(optional, type = "{ [key: string]: unknown }")]
    config: Option<()>,
}

#[derive(TS)]
struct Config {
    #[ts(optional, type = "{ [rule in RuleId]?: Severity | \"off\" }")]
    rules: Option<()>,
    #[ts(optional)]
    ignore: Option<Vec<Suppression>>,
    /// Whether suppressions written in the workflow count. They do, unless this is false.
    #[ts(optional, rename = "inlineIgnores")]
    inline_ignores: Option<bool>,
    /// The formats that may pass. A workflow in any other is refused.
    #[ts(optional, type = "readonly Format[]")]
    formats: Option<()>,
    /// The settings of the claims check.
    #[ts(optional, type = "Partial<Thresholds>")]
    claims: Option<()>,
    /// The host's own rules.
    #[ts(optional)]
    custom: Option<Vec<CustomRule>>,
}

/// A rule of the host's own. `required`, `matches` and `mustNotMatch` speak of its `field`.
#[derive(TS)]
#[ts(optional_fields, rename_all = "camelCase")]
struct CustomRule {
    /// With a slash, as in `acme/no-shell`, it can never clash with one of flowvet's.
    id: String,
    summary: String,
    severity: Option<Severity>,
    kinds: Option<Vec<String>>,
    field: Option<String>,
    required: Option<bool>,
    matches: Option<String>,
    must_not_match: Option<String>,
    forbid_tools: Option<Vec<String>>,
    forbid_models: Option<Vec<String>>,
}

/// Moves the issues that match it from `issues` to `suppressed`.
#[derive(TS)]
#[ts(optional_fields)]
struct Suppression {
    #[ts(type = "RuleId")]
    rule: String,
    step: Option<StepRef>,
    subject: Option<String>,
    reason: Option<String>,
}

macro_rules! declarations {
    ($($exported:ty),* $(,)?) => {
        [$(format!("{}export {}\n", <$exported>::docs().unwrap_or_default(), <$exported>::decl(&ts_rs::Config::new()))),*]
    };
}

#[test]
fn the_types_are_current() {
    let ids: String = crate::rules().iter().map(|rule| format!("\n  | \"{}\"", rule.id)).collect();
    let mut file = vec![
        "// Made from the Rust types by `FLOWVET_UPDATE=1 cargo test --lib`.\n".to_owned(),
        format!(
            "/** With a slash, it is the id of a custom rule. */\nexport type RuleId ={ids}\n  | `${{string}}/${{string}}`;\n"
        ),
    ];
    file.extend(declarations![JsonSchema, Environment, Tool, Callable, Server, Config]);
    file.extend(declarations![Canvas, NodeKind, DataFields, DeclaredNames, Handle, CustomRule]);
    file.extend(declarations![
        Format,
        Severity,
        Report,
        Issue,
        Location,
        Fix,
        RuleInfo,
        RuleExample,
        Requirement,
        RequirementKind
    ]);
    file.extend(declarations![Edit, StepRef, Outline, OutlineInput, OutlineStep, OutlineEdge, EdgeKind]);
    file.extend(declarations![Drawing, DrawnCard, DrawnHandle, DrawnNote, Cause]);
    file.extend(declarations![
        Json, Stage, Plan, PlanInput, GraphPlan, GraphScope, GraphStep, BlocksPlan, Block, Action
    ]);
    file.extend(declarations![Request, ModelParameters, InstanceReport, InstanceError]);
    file.extend(declarations![
        Suppression,
        BlindSpot,
        Suppressed,
        Place,
        Symbol,
        Changes,
        ConnectVerdict,
        Usages,
        Occurrence
    ]);
    file.extend(declarations![Cursor, Completion, CompletionKind, KindInfo, FieldInfo, Control]);
    file.extend(declarations![Thresholds, ClaimCheck, ClaimIssue, ClaimRule, ClaimSpan, ClaimVerdict, ClaimStatus]);
    file.extend(declarations![ClaimCell, UngroundedFigure, ClaimExplanation, ClaimSentence, SeriesSketch, PairSketch]);
    super::assert_current("src/js/generated/types.ts", &file.join("\n"));
}
