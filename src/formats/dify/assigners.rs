//! What a Variable Assigner's operation needs of its variable and its value.

use super::fields::{items, word};
use super::node::NodeLowering;
use super::types;
use crate::base::text::quoted;
use crate::document::Node;
use crate::schema::{Kinds, Type};
use crate::workflow::{Demand, Finding, Flaw, Operation, Takes};

const SAME_TYPE: &str = "Give it a value of the variable's type.";

static OVERWRITE: Operation = Operation {
    takes: Takes::Where(|given| may_hold(&given[0], &given[1])),
    action: "overwrites {0} with {1}",
    advice: SAME_TYPE,
};
static SET: Operation = Operation {
    takes: Takes::Where(|given| {
        let is_json = given[0].kinds() == Kinds::OBJECT && given[1].kinds() == Kinds::STRING;
        given[0].kinds() != Kinds::ARRAY && (is_json || may_hold(&given[0], &given[1]))
    }),
    action: "sets {0} to {1}",
    advice: "Give it a value of the variable's type. A list can only be given another variable.",
};
static CALCULATION: Operation = Operation {
    takes: Takes::Kinds(&[&[Kinds::NUMBER, Kinds::NUMBER]]),
    action: "calculates with {0} and {1}",
    advice: "Both must be numbers, and a number stands without quotes.",
};
static APPEND: Operation = Operation {
    takes: Takes::Where(|given| given[0].kinds().contains(Kinds::ARRAY) && may_hold(&given[0].items(), &given[1])),
    action: "appends {1} to {0}",
    advice: "Append to a list, and a value of its items' type. \"Extend\" adds a whole list.",
};
static EXTEND: Operation = Operation {
    takes: Takes::Where(|given| given[0].kinds().contains(Kinds::ARRAY) && may_hold(&given[0], &given[1])),
    action: "extends {0} by {1}",
    advice: "Both must be lists of one type. \"Append\" adds a single item.",
};
static OF_LIST: Operation = Operation {
    takes: Takes::Kinds(&[&[Kinds::ARRAY]]),
    action: "treats {0} as a list",
    advice: "Choose a list, or another operation.",
};

fn may_hold(variable: &Type, value: &Type) -> bool {
    // Python treats a boolean as a number.
    let fits = |variable: Kinds, value: Kinds| {
        variable.intersects(value) || (variable, value) == (Kinds::NUMBER, Kinds::BOOLEAN)
    };
    fits(variable.kinds(), value.kinds()) && fits(variable.items().kinds(), value.items().kinds())
}

pub fn takes_value(item: Node) -> bool {
    !matches!(word(item, "operation"), "clear" | "remove-first" | "remove-last")
}

pub fn lower(node: &mut NodeLowering) {
    for item in items(node.data, "/items") {
        let (Some(written), is_constant) = (item.get("operation"), word(item, "input_type") == "constant") else {
            continue;
        };
        let (operation, takes_constant) = match written.spelling() {
            "over-write" => (Some(if is_constant { &SET } else { &OVERWRITE }), is_constant),
            "set" => (Some(&SET), true),
            "+=" | "-=" | "*=" | "/=" => (Some(&CALCULATION), true),
            "append" => (Some(&APPEND), false),
            "extend" => (Some(&EXTEND), false),
            "remove-first" | "remove-last" => (Some(&OF_LIST), false),
            "clear" => (None, false),
            _ => continue,
        };
        let value = item.get("value");
        if let Some(input) = item
            .get("input_type")
            .filter(|input| input.spelling() == if takes_constant { "variable" } else { "constant" })
        {
            let message =
                format!("{} cannot use a {} for {}.", node.title(), input.spelling(), quoted(written.spelling()));
            let advice =
                "\"Set\" and the calculations take a constant, \"Overwrite\" takes either, and all others a variable.";
            node.step.refuse_run(
                Flaw::InvalidField,
                Finding::new(input.site(), message).about("input_type").suggest(advice),
            );
        } else if !is_constant && takes_value(item) && !value.is_some_and(Node::is_list) {
            node.refuse_blank(value.unwrap_or(item), "Set Variable");
        } else if let Some(operation) = operation {
            let given = if is_constant {
                value.map_or(Type::Of(Kinds::NULL), types::of_value).into()
            } else {
                node.selected(value)
            };
            node.step.demands.push(Demand {
                site: written.site(),
                operands: vec![node.selected(item.get("variable_selector")), given],
                operation,
            });
        }
    }
}

pub fn lower_first_version(node: &mut NodeLowering) {
    if let Some(mode) = node.data.get("write_mode").filter(|mode| mode.spelling() == "append") {
        let operands = vec![node.selected(node.data.get("assigned_variable_selector"))];
        node.step.demands.push(Demand { site: mode.site(), operands, operation: &OF_LIST });
    }
}
