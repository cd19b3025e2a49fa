//! The kinds and fields of the graph format.

use crate::base::value::{spelled_boolean, spelled_number};
use crate::document::{Node, Scalar, Shape};
use crate::formats::common::fields::Expects::{Anything, List, Map, OneOf, Text, Texts, Where};
use crate::formats::common::fields::{Expects, Field, Mistake, field_table};
use crate::formats::common::forms::Form;
use crate::workflow::{Kind, Roles};

/// The first is the default.
pub static KINDS: [Kind; 11] = [
    Kind::new("base", Roles::AGENT.union(Roles::ONE_ROUND)),
    Kind::new("react", Roles::AGENT.union(Roles::TOOL_LOOP)),
    Kind::new("tool", Roles::TOOL_CALL),
    Kind::new("function", Roles::FUNCTION),
    Kind::new("python", Roles::FUNCTION),
    Kind::new("router", Roles::ROUTER),
    Kind::new("loop", Roles::CONTAINER.union(Roles::LOOP)),
    Kind::new("map", Roles::CONTAINER),
    Kind::new("subgraph", Roles::CONTAINER),
    Kind::new("input", Roles::ASKS),
    Kind::new("output", Roles::ENDS),
];

const BOOLEAN: Expects = Where("true or false", &["boolean"], |node| boolean(node).is_some());
const INTEGER: Expects = Where("a whole number", &["integer"], |node| integer(node).is_some());

field_table! { GraphKey, GRAPH:
    Name "name" "name" Text,
    Description "description" "description" Text => ?,
    Inputs "inputs" "inputs" Where("a list or a set of named values", &["array", "object"], |node| node.is_list() || node.is_map()) => ?,
    Nodes "nodes" "steps" List,
    Outputs "outputs" "results" Texts,
    Functions "functions" "Python file" Text => ?,
    FailFast "fail_fast" "fail-fast flag" BOOLEAN,
    StrictInputs "strict_inputs" "strict-inputs flag" BOOLEAN,
    Flowvet "flowvet" "checker settings" Anything,
}

field_table! { InputKey, INPUT:
    Name "name" "name" Text,
    Type "type" "type" Text,
    Required "required" "required flag" BOOLEAN,
    Description "description" "description" Text => ?,
    Accept "accept" "accepted file types" Text => ?,
    MaxBytes "max_bytes" "size limit" INTEGER => ?,
    Enum "enum" "choices" Texts,
}

field_table! { Key, STEP:
    Id "id" "id" Text,
    Kind "kind" "kind" Text,
    DependsOn "depends_on" "dependencies" Texts,
    Instructions "instructions" "instructions" Text => ?,
    ExpectedResult "expected_result" "expected result" Text => ?,
    Purpose "purpose" "purpose" Text => ?,
    Goal "goal" "goal" Text => ?,
    Writes "writes" "variable name" Text => ?,
    Name "name" "name" Text => ?,
    Description "description" "description" Text => ?,
    When "when" "condition" Text => ?,
    Disabled "disabled" "off switch" BOOLEAN,
    OnError "on_error" "error handler" Text => ?,
    Policy "policy" "policy" Map => ?,
    Provider "provider" "provider" Text => ?,
    Model "model" "model" Text => ?,
    Mode "mode" "answer mode" OneOf(&["auto", "text", "structured", "json", "tool"]),
    OutputSchema "output_schema" "answer shape"
        Where("a schema or the name of one", &["object", "string"], |node| node.is_map() || node.as_str().is_some()) => ?,
    Rag "rag" "retrieval flag" BOOLEAN => ?,
    Export "export" "export flag" BOOLEAN => ?,
    ExportPath "export_path" "export file" Text => ?,
    Tools "tools" "tools" Texts,
    ToolArgs "tool_args" "tool arguments" Map => ?,
    ToolSettings "tool_settings" "tool settings" Map => ?,
    Secrets "secrets" "secrets" Texts,
    Callable "callable" "function to call" Text => ?,
    Routes "routes" "routes" Map => ?,
    Cases "cases" "cases" List => ?,
    Default "default" "default route" Text => ?,
    Repair "repair" "repair flag" BOOLEAN,
    Body "body" "inner steps" List => ?,
    BodyOutputs "body_outputs" "inner results" Texts,
    Over "over" "list to go through" Text => ?,
    As "as" "name for each item" Text,
    ItemVar "item_var" "name for each item" Text,
    Concurrency "concurrency" "number of items at once" INTEGER,
    MaxIterations "max_iterations" "round limit"
        Where("a whole number of at least 1", &["integer"], |node| integer(node).is_some_and(|rounds| rounds >= 1.0)) => ?,
    Until "until" "stopping test"
        Where("text that is not blank", &["string"], |node| node.as_str().is_some_and(|text| !crate::base::text::is_blank(text))) => ?,
    Accumulate "accumulate" "name for the collected results"
        Where("text, true or false", &["string", "boolean"], |node| matches!(node.shape(), Shape::Scalar(Scalar::Text(_) | Scalar::Boolean(_)))) => ?,
    InputMode "input_mode" "way of asking" OneOf(&["text", "dict"]),
    Options "options" "choices" Texts,
    Value "value" "value" Text => ?,
}

/// What other engines call the fields of a step.
pub static MISTAKES: [Mistake; 6] = [
    same(&["prompt", "system_prompt", "user_prompt", "system", "task", "template"], "instructions"),
    same(&["needs", "after", "requires", "dependencies"], "depends_on"),
    same(&["if", "condition"], "when"),
    same(&["arguments", "params", "parameters"], "tool_args"),
    same(&["out", "save_as", "output_key"], "writes"),
    Mistake { written: &["break_when"], meant: "until", takes_the_same_value: false },
];

const fn same(written: &'static [&'static str], meant: &'static str) -> Mistake {
    Mistake { written, meant, takes_the_same_value: true }
}

field_table! { CaseKey, CASE:
    When "when" "condition" Text => ?,
    To "to" "step to go to" Text,
    Label "label" "label" Text => ?,
}

field_table! { PolicyKey, POLICY:
    Retries "retries" "number of retries" INTEGER => ?,
    Timeout "timeout_s" "time limit" INTEGER => ?,
    MaxNewTokens "max_new_tokens" "token limit" INTEGER => ?,
    MaxRepairs "max_json_repair_attempts" "number of repair attempts" INTEGER => ?,
    Temperature "temperature" "temperature" Where("a number", &["number"], |node| number(node).is_some()) => ?,
    AllowInputPruning "allow_input_pruning" "pruning flag" BOOLEAN => ?,
    RepairWithLlm "repair_with_llm" "repair flag" BOOLEAN => ?,
    StrictToolCall "strict_tool_call" "strict-calls flag" BOOLEAN => ?,
    StrictJson "strict_json" "strict-answers flag" BOOLEAN => ?,
    SkipSpecialTokens "skip_special_tokens" "special-tokens flag" BOOLEAN => ?,
    ReturnStream "return_stream_by_default" "streaming flag" BOOLEAN => ?,
    LogThoughts "log_internal_thoughts" "logging flag" BOOLEAN => ?,
}

/// As pydantic reads one: also `0`, `1` and words such as `"yes"`.
pub fn boolean(node: Node) -> Option<bool> {
    match node.shape() {
        Shape::Scalar(Scalar::Boolean(value)) => Some(value),
        Shape::Scalar(Scalar::Number(value)) => (value == 0.0 || value == 1.0).then_some(value == 1.0),
        Shape::Scalar(Scalar::Text(text)) => spelled_boolean(text),
        _ => None,
    }
}

fn number(node: Node) -> Option<f64> {
    match node.shape() {
        Shape::Scalar(Scalar::Number(value)) => Some(value),
        Shape::Scalar(Scalar::Boolean(value)) => Some(f64::from(u8::from(value))),
        Shape::Scalar(Scalar::Text(text)) => spelled_number(text),
        _ => None,
    }
}

fn integer(node: Node) -> Option<f64> {
    number(node).filter(|value| value.fract() == 0.0)
}

pub static FORMS: [Form; 11] = [
    (
        "base",
        "One call of a model.",
        "instructions tools; output_schema provider model mode tool_args tool_settings secrets purpose goal expected_result",
        "{kind: base, instructions: ''}",
    ),
    (
        "react",
        "A model that calls tools until it is done.",
        "instructions tools!; output_schema provider model mode tool_args tool_settings secrets purpose goal expected_result",
        "{kind: react, instructions: '', tools: []}",
    ),
    (
        "tool",
        "One call of a tool, with no model.",
        "tools! tool_args; tool_settings secrets",
        "{kind: tool, tools: []}",
    ),
    ("function", "A call of a Python function.", "callable!", "{kind: function, callable: ''}"),
    ("python", "The same as a function.", "callable!", "{kind: python, callable: ''}"),
    (
        "router",
        "Chooses a branch, by a model or by conditions.",
        "instructions routes cases default; provider model repair purpose goal",
        "{kind: router}",
    ),
    (
        "loop",
        "Repeats its body until a test holds.",
        "max_iterations! until; accumulate as repair body_outputs",
        "{kind: loop, max_iterations: 3, body: []}",
    ),
    (
        "map",
        "Runs its body for each item of a list.",
        "over! as; concurrency body_outputs",
        "{kind: map, over: '', body: []}",
    ),
    ("subgraph", "Groups steps as one.", "body_outputs", "{kind: subgraph, body: []}"),
    ("input", "Asks a person.", "instructions input_mode options", "{kind: input}"),
    ("output", "Ends the run with a result.", "value", "{kind: output}"),
];
