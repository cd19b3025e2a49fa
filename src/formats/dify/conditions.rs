//! What a condition's operator needs of its variable.

use super::fields::{items, word};
use super::node::NodeLowering;
use super::reads::OPENER;
use super::types;
use crate::base::text::quoted;
use crate::document::Node;
use crate::schema::Kinds;
use crate::workflow::{Demand, Finding, Flaw, Operation, Takes};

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
    action: "compares {0} with a value that is not a number, by an operator for numbers",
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

static FLAG_WITH_TEXT: Operation = Operation {
    takes: Takes::Where(|given| {
        given[0].kinds() != Kinds::BOOLEAN
            && (given[0].kinds() != Kinds::ARRAY || given[0].items().kinds() != Kinds::BOOLEAN)
    }),
    action: "compares {0} with a value that is neither true nor false",
    advice: "Write true or false, in lower case.",
};
static BARE_FILES: Operation = Operation {
    takes: Takes::Where(|given| given[0].kinds() != Kinds::ARRAY || !types::is_file(&given[0].items())),
    action: "looks through {0} with no condition on the files",
    advice: "Add a condition on the files themselves, such as on their type, or ask whether the list is \"not empty\".",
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
    let Some(operator) = condition.get("comparison_operator") else { return };
    let fixed = condition.get("value").and_then(Node::as_str).filter(|text| !text.contains(OPENER));
    let is_no_number = fixed.is_some_and(|text| text.trim().parse::<f64>().is_err());
    let is_no_flag =
        fixed.is_some_and(|text| !matches!(text.trim(), "true" | "false") && text.trim().parse::<i64>().is_err());
    let has_sub_condition = condition.get("sub_variable_condition").is_some_and(Node::is_map);
    let (of_flags, of_files) = (is_no_flag.then_some(&FLAG_WITH_TEXT), (!has_sub_condition).then_some(&BARE_FILES));
    let operations = match operator.spelling() {
        "=" | "≠" | ">" | "<" | "≥" | "≤" if is_no_number => [Some(&NUMERIC_WITH_TEXT), of_flags, None],
        "=" | "≠" | ">" | "<" | "≥" | "≤" => [Some(&NUMERIC), of_flags, None],
        "is" | "is not" => [Some(&IDENTITY), of_flags, None],
        "start with" | "end with" => [Some(&AFFIX), None, None],
        "contains" | "not contains" => [Some(&CONTAINMENT), of_flags, of_files],
        "all of" if has_sub_condition => return,
        "all of" | "in" | "not in" if !condition.get("value").is_some_and(Node::is_list) => {
            return refuse_single(node, condition, operator);
        }
        "all of" => [of_files, None, None],
        _ => return,
    };
    for operation in operations.into_iter().flatten() {
        let operands = vec![node.selected(condition.get("variable_selector"))];
        node.step.demands.push(Demand { site: operator.site(), operands, operation });
    }
}

fn refuse_single(node: &mut NodeLowering, condition: Node, operator: Node) {
    if condition.get("variable_selector").is_some_and(|selector| node.selectors.contains_key(&selector.id)) {
        let message = format!("{} needs a list of values for {}.", node.title(), quoted(operator.spelling()));
        let finding = Finding::new(condition.get("value").unwrap_or(operator).site(), message).about("value");
        let finding = finding.detail("the node fails on a single value");
        node.step.refuse_run(
            Flaw::InvalidField,
            finding.suggest("Write a list, as in `value: [a, b]`, or choose another operator."),
        );
    }
}
