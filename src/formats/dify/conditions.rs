//! What a condition's operator needs of its variable.

use super::fields::{items, word};
use super::node::NodeLowering;
use super::reads::OPENER;
use crate::document::Node;
use crate::schema::Kinds;
use crate::workflow::{Demand, Operation, Takes};

pub const OPERATORS: &[&str] = &[
    "contains",
    "not contains",
    "start with",
    "end with",
    "is",
    "is not",
    "=",
    "≠",
    ">",
    "<",
    "≥",
    "≤",
    "in",
    "not in",
    "all of",
    "empty",
    "not empty",
    "null",
    "not null",
    "exists",
    "not exists",
];
/// The last of those, which look at the variable alone.
const UNARY: usize = 6;

static NUMERIC: Operation = Operation {
    takes: Takes::Kinds(&[&[Kinds::NUMBER.union(Kinds::BOOLEAN)]]),
    action: "compares {0} as a number",
    advice: "Choose the variable again, and then one of the operators that the editor offers for it.",
};
static NUMERIC_WITH_TEXT: Operation = Operation {
    takes: Takes::Kinds(&[&[Kinds::BOOLEAN]]),
    action: "compares {0} with a value that is no number, by an operator for numbers",
    advice: "Enter a number, or compare text with \"is\".",
};
static IDENTITY: Operation = Operation {
    takes: Takes::Kinds(&[&[Kinds::STRING.union(Kinds::BOOLEAN)]]),
    action: "compares {0} as text",
    advice: "Compare a number with \"=\" or \"≠\".",
};
static AFFIX: Operation = Operation {
    takes: Takes::Kinds(&[&[Kinds::STRING]]),
    action: "looks at the start or end of {0}",
    advice: "Choose a variable that holds text.",
};
static CONTAINMENT: Operation = Operation {
    takes: Takes::Kinds(&[&[Kinds::STRING.union(Kinds::ARRAY)]]),
    action: "looks for a part of {0}",
    advice: "Choose a text or a list, or another operator.",
};

pub fn takes_value(condition: Node) -> bool {
    !OPERATORS[OPERATORS.len() - UNARY..].contains(&word(condition, "comparison_operator"))
}

pub fn of_cases(node: &mut NodeLowering) {
    let data = node.data;
    items(data, "/cases")
        .chain([data])
        .flat_map(|case| items(case, "/conditions"))
        .for_each(|condition| demand(node, condition));
}

pub fn demand(node: &mut NodeLowering, condition: Node) {
    let value = condition.get("value").and_then(Node::as_str);
    let is_no_number = value.is_some_and(|text| !text.contains(OPENER) && text.trim().parse::<f64>().is_err());
    let operation = match word(condition, "comparison_operator") {
        "=" | "≠" | ">" | "<" | "≥" | "≤" if is_no_number => &NUMERIC_WITH_TEXT,
        "=" | "≠" | ">" | "<" | "≥" | "≤" => &NUMERIC,
        "is" | "is not" => &IDENTITY,
        "start with" | "end with" => &AFFIX,
        "contains" | "not contains" => &CONTAINMENT,
        _ => return,
    };
    let site = condition.get("comparison_operator").unwrap_or(condition).site();
    node.step.demands.push(Demand {
        site,
        operands: vec![node.selected(condition.get("variable_selector"))],
        operation,
    });
}
