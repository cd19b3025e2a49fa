//! Values that stand beside their declared type: a failed node's defaults, and a loop's first values.

use serde_json::Value;

use super::fields::{Holds, word};
use super::node::NodeLowering;
use crate::base::text::quoted;
use crate::document::Node;
use crate::workflow::{Finding, Flaw};

/// Text stands for its JSON, unless text is wanted.
fn meaning(value: Node, sort: &str) -> Value {
    match value.as_str() {
        Some(text) if sort != "string" => serde_json::from_str(text).unwrap_or_default(),
        _ => value.to_value(),
    }
}

/// What the type wants, if the value is something else.
fn unmet(sort: &str, value: &Value) -> Option<&'static str> {
    let all = |fits: fn(&Value) -> bool| value.as_array().is_some_and(|items| items.iter().all(fits));
    let (fits, wanted) = match sort {
        "string" => (value.is_string(), "text such as ''"),
        "number" => (value.is_number(), "a number such as 0"),
        "boolean" => (value.is_boolean(), "true or false"),
        "object" => (value.is_object(), "an object such as {}"),
        "array[string]" => (all(Value::is_string), "a list of texts such as [\"a\"]"),
        "array[number]" => (all(|item| item.is_number() || item.is_boolean()), "a list of numbers such as [1]"),
        "array[boolean]" => (all(Value::is_boolean), "a list such as [true]"),
        "array[object]" => (all(Value::is_object), "a list of objects such as [{}]"),
        _ => return None,
    };
    (!fits).then_some(wanted)
}

pub fn default_value(value: Node) -> Holds {
    let sort = value.parent().map_or("", |entry| word(entry, "type"));
    // Python's `float` takes more than JSON does, and a flag is a number to it.
    let is_number = value.spelling().trim().parse::<f64>().is_ok() || value.to_value().is_boolean();
    unmet(sort, &meaning(value, sort)).filter(|_| sort != "number" || !is_number).map_or(Holds::Anything, Holds::Unfit)
}

pub fn check_loop_variable(node: &mut NodeLowering, variable: Node) {
    let (value, sort) = (variable.get("value"), word(variable, "var_type"));
    // Such a list starts empty unless it is given as JSON text.
    let starts_empty = matches!(sort, "array[string]" | "array[number]" | "array[object]")
        && value.and_then(Node::as_str).is_none_or(str::is_empty);
    let wanted = match word(variable, "value_type") {
        "variable" if !value.is_some_and(Node::is_list) => Some("a variable such as [sys, query]"),
        "constant" if !starts_empty => unmet(sort, &value.map_or(Value::Null, |value| meaning(value, sort))),
        _ => None,
    };
    let Some(wanted) = wanted else { return };
    let is_blank = value.is_none_or(|value| value.is_null() || value.as_str() == Some(""));
    let (flaw, complaint) = match is_blank {
        true => (Flaw::MissingField, "has no first value"),
        false => (Flaw::InvalidField, "cannot start with this value"),
    };
    let message = format!("the loop variable {} of {} {complaint}.", quoted(word(variable, "label")), node.title());
    let finding = Finding::new(value.unwrap_or(variable).site(), message).about("value");
    node.step.refuse_run(
        flaw,
        finding.detail("the loop fails before its first round").suggest(format!("Give it {wanted}.")),
    );
}
