//! What Python's operators, functions and format specs can be applied to.

use crate::expr::{Comparison, Operator};
use crate::schema::Kinds;
use crate::workflow::{Operation, Takes};

/// Python counts `True` as 1.
pub const NUMERIC: Kinds = Kinds::NUMBER.union(Kinds::BOOLEAN);
const TEXT: Kinds = Kinds::STRING;
const LIST: Kinds = Kinds::ARRAY;
const COLLECTION: Kinds = LIST.union(Kinds::OBJECT);
const ANY: Kinds = Kinds::all();

const CONVERT: &str = "Convert text with float(…), or give its step a schema with a number field and use that.";
const COUNT: &str = "Use len(…) for the size of a list or text, and float(…) for the number that a text spells.";

static ORDER: Operation = Operation {
    takes: Takes::Kinds(&[&[NUMERIC, NUMERIC], &[TEXT, TEXT], &[LIST, LIST]]),
    action: "compares the size of {0} with {1}",
    advice: COUNT,
};
static MEMBERSHIP: Operation = Operation {
    takes: Takes::Kinds(&[&[ANY, COLLECTION], &[TEXT, TEXT]]),
    action: "looks for {0} in {1}",
    advice: "Look in a list, or for text in a text. str(…) makes text of any value.",
};
static SUM: Operation = Operation {
    takes: Takes::Kinds(&[&[NUMERIC, NUMERIC], &[TEXT, TEXT], &[LIST, LIST]]),
    action: "adds {0} and {1}",
    advice: "Convert one of them, with float(…) or str(…).",
};
static PRODUCT: Operation = Operation {
    takes: Takes::Kinds(&[&[NUMERIC, NUMERIC.union(TEXT).union(LIST)], &[TEXT.union(LIST), NUMERIC]]),
    action: "multiplies {0} by {1}",
    advice: CONVERT,
};
static REMAINDER: Operation = Operation {
    takes: Takes::Kinds(&[&[NUMERIC, NUMERIC], &[TEXT, ANY]]),
    action: "divides {0} by {1}",
    advice: CONVERT,
};
static ARITHMETIC: Operation =
    Operation { takes: Takes::Kinds(&[&[NUMERIC, NUMERIC]]), action: "calculates with {0} and {1}", advice: CONVERT };
pub static ON_A_NUMBER: Operation =
    Operation { takes: Takes::Kinds(&[&[NUMERIC]]), action: "calculates with {0}", advice: CONVERT };
static LENGTH: Operation = Operation {
    takes: Takes::Kinds(&[&[COLLECTION.union(TEXT)]]),
    action: "takes the length of {0}",
    advice: "Use the value itself, without len(…).",
};
static ITERATION: Operation = Operation {
    takes: Takes::Kinds(&[&[COLLECTION.union(TEXT)]]),
    action: "goes through {0}",
    advice: "Name a list here.",
};
static TOTAL: Operation =
    Operation { takes: Takes::Kinds(&[&[COLLECTION]]), action: "adds up {0}", advice: "Name a list here." };
static CONVERSION: Operation =
    Operation { takes: Takes::Kinds(&[&[NUMERIC.union(TEXT)]]), action: "makes a number of {0}", advice: COUNT };
/// The engine takes `None` for an empty list.
pub static MAPPING: Operation = Operation {
    takes: Takes::Kinds(&[&[LIST.union(Kinds::NULL)]]),
    action: "goes through {0}",
    advice: "Name a list here. In the body, {index} counts the items.",
};

static NUMBER_FORMAT: Operation = Operation {
    takes: Takes::Kinds(&[&[NUMERIC]]),
    action: "formats {0} as a number",
    advice: "Remove the part after the colon, or give the value's step a schema with a number field and use that.",
};
static TEXT_FORMAT: Operation = Operation {
    takes: Takes::Kinds(&[&[TEXT]]),
    action: "formats {0} as text",
    advice: "Remove the part after the colon.",
};
static PADDING: Operation = Operation {
    takes: Takes::Kinds(&[&[NUMERIC.union(TEXT)]]),
    action: "pads or cuts {0}",
    advice: "Remove the part after the colon, or put !s before the colon.",
};

pub fn comparing(comparison: Comparison) -> Option<&'static Operation> {
    match comparison {
        Comparison::Less | Comparison::LessOrEqual | Comparison::Greater | Comparison::GreaterOrEqual => Some(&ORDER),
        Comparison::In | Comparison::NotIn => Some(&MEMBERSHIP),
        Comparison::Equal | Comparison::NotEqual | Comparison::Is | Comparison::IsNot => None,
    }
}

pub fn calculating(operator: Operator) -> &'static Operation {
    match operator {
        Operator::Add => &SUM,
        Operator::Multiply => &PRODUCT,
        Operator::Remainder => &REMAINDER,
        Operator::Subtract | Operator::Divide | Operator::FloorDivide | Operator::Power => &ARITHMETIC,
    }
}

/// What the call asks of its first arguments, and what it gives.
pub fn calling(function: &str, arguments: usize) -> (Option<&'static Operation>, Kinds) {
    match function {
        "len" => (Some(&LENGTH), Kinds::INTEGER),
        "int" | "float" => (Some(&CONVERSION), Kinds::NUMBER),
        "abs" | "round" => (Some(&ON_A_NUMBER), Kinds::NUMBER),
        "sum" => (Some(&TOTAL), if arguments == 1 { Kinds::NUMBER } else { ANY }),
        "min" | "max" => (Some(if arguments == 1 { &ITERATION } else { &ORDER }), ANY),
        "any" | "all" => (Some(&ITERATION), Kinds::BOOLEAN),
        "sorted" => (Some(&ITERATION), LIST),
        "str" | "lower" | "upper" => (None, TEXT),
        "bool" | "startswith" | "endswith" | "contains" => (None, Kinds::BOOLEAN),
        _ => (None, ANY),
    }
}

/// `spec` is what follows a placeholder's colon. One that starts with a space is more often prose than a format.
pub fn formatting(spec: &str) -> Option<&'static Operation> {
    let after_fill = if matches!(spec.as_bytes(), [_, b'<' | b'>' | b'^' | b'=', ..]) { &spec[1..] } else { spec };
    match after_fill {
        _ if spec.is_empty() || spec.starts_with(' ') => None,
        _ if after_fill.contains(|sign| "=+-#,_%bcdeEfFgGnoxX".contains(sign)) => Some(&NUMBER_FORMAT),
        _ if after_fill.ends_with('s') => Some(&TEXT_FORMAT),
        _ => Some(&PADDING),
    }
}
