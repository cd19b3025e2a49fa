//! The kinds of node: for each, its roles, its fields, and what lowers the rest of it.

use serde_json::{Map, Value, json};

use super::fields::{Field, Holds, Presence, word};
use super::node::NodeLowering;
use super::outputs::Outputs::{self, Closed, Open};
use super::{assigners, code, conditions, needs, outputs, prompts, requests, results, tables, templates};
use crate::document::Node;
use crate::workflow::{Kind, Roles};

pub struct NodeKind {
    pub kind: Kind,
    pub fields: &'static [Field],
    /// Those that every node of the kind has, as `name` for text or `name:type`.
    pub outputs: Outputs,
    /// What the table cannot say: further outputs, and checks.
    pub more: fn(&mut NodeLowering),
}

const fn kind(
    name: &'static str,
    roles: Roles,
    fields: &'static [Field],
    outputs: Outputs,
    more: fn(&mut NodeLowering),
) -> NodeKind {
    NodeKind { kind: Kind::new(name, roles.union(Roles::HOSTED)), fields, outputs, more }
}

const PLAIN: Roles = Roles::STEP;
const NOTHING: fn(&mut NodeLowering) = |_| {};
const TRIGGER: fn(&mut NodeLowering) = |node| {
    node.leave_unchecked("triggers", "The settings of a trigger, and the variables read from it, are not checked.")
};
const OF_TOOL: Outputs = Open("text files:array[file] json:array[object]");

pub static KINDS: [NodeKind; 28] = [
    kind("start", Roles::STARTS, tables::START, Closed(""), outputs::of_start),
    kind("end", Roles::ENDS, tables::END, Open(""), results::check_end),
    kind("answer", PLAIN, tables::ANSWER, Closed("answer files:array[file]"), results::check_answer),
    kind(
        "llm",
        PLAIN,
        tables::LLM,
        Closed("text reasoning_content finish_reason usage:object files:array[file]"),
        prompts::lower_llm,
    ),
    kind("code", PLAIN, tables::CODE, Closed(""), code::lower),
    kind("template-transform", PLAIN, tables::TEMPLATE_TRANSFORM, Closed("output"), templates::lower_template),
    kind("if-else", PLAIN, tables::IF_ELSE, Closed("result:boolean selected_case_id"), conditions::of_cases),
    kind(
        "question-classifier",
        PLAIN,
        tables::CLASSIFIER,
        Closed("class_name class_label class_id usage:object"),
        prompts::check_model,
    ),
    kind(
        "parameter-extractor",
        PLAIN,
        tables::EXTRACTOR,
        Closed("__is_success:number __reason __usage:object"),
        outputs::of_extractor,
    ),
    kind("knowledge-retrieval", PLAIN, tables::RETRIEVAL, Closed("result:array[object]"), NOTHING),
    kind(
        "http-request",
        PLAIN,
        tables::REQUEST,
        Closed("body status_code:number headers:object files:array[file]"),
        requests::check,
    ),
    kind("tool", PLAIN, tables::TOOL, OF_TOOL, NOTHING),
    kind("agent", PLAIN, tables::AGENT, OF_TOOL, NOTHING),
    kind("variable-aggregator", PLAIN, tables::AGGREGATOR, Closed(""), outputs::of_aggregator),
    kind("assigner", PLAIN, tables::ASSIGNER, Closed(""), assigners::lower),
    kind("document-extractor", PLAIN, tables::DOCUMENT_EXTRACTOR, Closed(""), outputs::of_document_extractor),
    kind("list-operator", PLAIN, tables::LIST_OPERATOR, Closed(""), outputs::of_list_operator),
    kind(
        "human-input",
        PLAIN,
        tables::HUMAN_INPUT,
        Closed("__action_id __action_value __rendered_content"),
        outputs::of_form,
    ),
    kind("iteration", Roles::CONTAINER, tables::ITERATION, Closed("output:array[any]"), outputs::of_iteration),
    kind("loop", Roles::CONTAINER, tables::LOOP, Closed("loop_round:number"), outputs::of_loop),
    kind("iteration-start", Roles::STARTS, &[], Closed(""), NOTHING),
    kind("loop-start", Roles::STARTS, &[], Closed(""), NOTHING),
    kind("loop-end", PLAIN, &[], Closed(""), NOTHING),
    kind("trigger-webhook", Roles::STARTS, &[], Open(""), TRIGGER),
    kind("trigger-schedule", Roles::STARTS, &[], Open(""), TRIGGER),
    kind("trigger-plugin", Roles::STARTS, &[], Open(""), TRIGGER),
    kind("datasource", Roles::STARTS, tables::DATASOURCE, Open(""), NOTHING),
    kind("knowledge-index", PLAIN, tables::KNOWLEDGE_INDEX, Open(""), NOTHING),
];

/// Version 1 of the assigner and version 2 of the agent have other fields than those above.
static FIRST_ASSIGNER: NodeKind =
    kind("assigner", PLAIN, tables::FIRST_ASSIGNER, Closed(""), assigners::lower_first_version);
static SECOND_AGENT: NodeKind = kind("agent", PLAIN, tables::SECOND_AGENT, OF_TOOL, needs::of_workspace);

pub fn of(data: Node) -> Option<&'static NodeKind> {
    let name = match (word(data, "type"), word(data, "version")) {
        ("assigner", "" | "1") => return Some(&FIRST_ASSIGNER),
        ("agent", "2") => return Some(&SECOND_AGENT),
        ("variable-assigner", _) if is_meant_as_assigner(data) => return None,
        ("variable-assigner", _) => "variable-aggregator",
        (name, _) => name,
    };
    KINDS.iter().find(|known| known.kind.name == name)
}

/// The editor's "Variable Assigner" is `assigner`, while `variable-assigner` is the aggregator's old name.
pub fn is_meant_as_assigner(data: Node) -> bool {
    let is_assigners = |key: &str| key.starts_with("assign") || matches!(key, "items" | "write_mode");
    word(data, "type") == "variable-assigner"
        && (data.get("variables").is_none() || data.get("output_type").is_none())
        && data.pairs().any(|(key, _)| is_assigners(key.spelling()))
}

pub fn label_of_field<'d>(step: Node<'d>, value: Node<'d>) -> Option<&'d str> {
    let data = step.get("data")?;
    let field =
        [value].into_iter().chain(value.ancestors()).find(|node| node.parent().is_some_and(|map| map.id == data.id))?;
    Some(of(data)?.fields.iter().find(|known| known.key == field.key().spelling())?.label)
}

/// Of a node's data.
pub fn json_schema() -> Value {
    let of_kind = |known: &NodeKind| json!({ "if": { "properties": { "type": { "const": known.kind.name } } }, "then": schema_of(Holds::Map(known.fields)) });
    let is_plain = |known: &&NodeKind| known.kind.name != "agent" && !known.fields.is_empty();
    json!({ "type": "object", "required": ["type"], "allOf": KINDS.iter().filter(is_plain).map(of_kind).collect::<Value>() })
}

fn schema_of(holds: Holds) -> Value {
    match holds {
        Holds::Anything | Holds::Templates(_) | Holds::By(_) | Holds::Unfit(_) => json!({}),
        Holds::Text | Holds::Template(_) => json!({ "type": "string" }),
        Holds::Flag => json!({ "type": "boolean" }),
        Holds::Whole => json!({ "type": "integer" }),
        Holds::Choice(choices) => json!({ "enum": choices }),
        Holds::Selector(_) => schema_of(Holds::List(&Holds::Text)),
        Holds::List(item) => json!({ "type": "array", "items": schema_of(*item) }),
        Holds::Named(each) => json!({ "type": "object", "additionalProperties": schema_of(*each) }),
        Holds::Map(fields) => {
            let property = |field: &Field| match field.presence {
                Presence::Optional => {
                    (field.key.to_owned(), json!({ "anyOf": [schema_of(field.holds), { "type": "null" }] }))
                }
                _ => (field.key.to_owned(), schema_of(field.holds)),
            };
            let required: Value = fields.iter().filter(|field| field.is_required()).map(|field| field.key).collect();
            json!({ "type": "object", "properties": fields.iter().map(property).collect::<Map<_, _>>(), "required": required })
        }
    }
}
