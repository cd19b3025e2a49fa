//! The functions that an expression may call.

use serde_json::Value;

use super::operators::{self, Outcome, is_true, numeric, sort_of};
use super::{Language, Operator};
use crate::base::value::{number, text_of};
use crate::schema::{Kinds, coerce};

/// A condition has the first nine.
static NAMES: [&str; 18] = [
    "len",
    "any",
    "all",
    "sum",
    "min",
    "max",
    "int",
    "float",
    "str",
    "bool",
    "abs",
    "sorted",
    "round",
    "lower",
    "upper",
    "startswith",
    "endswith",
    "contains",
];

pub(super) fn names(language: Language) -> impl Iterator<Item = &'static str> {
    NAMES[..if language == Language::Python { NAMES.len() } else { 9 }].iter().copied()
}

pub(super) fn named(name: &str, language: Language) -> Option<&'static str> {
    names(language).find(|known| *known == name)
}

/// In a condition.
pub(super) fn takes(function: &str, arguments: usize) -> bool {
    match function {
        "min" | "max" => arguments >= 1,
        "sum" => (1..=2).contains(&arguments),
        _ => arguments == 1,
    }
}

pub(super) fn call(function: &str, arguments: Vec<Value>) -> Outcome {
    match (function, arguments.as_slice()) {
        ("len", [whole]) => Ok(members(whole)?.len().into()),
        ("bool", [value]) => Ok(is_true(value).into()),
        ("any", [whole]) => Ok(members(whole)?.iter().any(is_true).into()),
        ("all", [whole]) => Ok(members(whole)?.iter().all(is_true).into()),
        ("sum", [whole, start @ ..]) => start.iter().chain(&members(whole)?).try_fold(0.into(), |total, addend| {
            let addend = numeric(addend).ok_or_else(|| format!("cannot sum {}", sort_of(addend)))?;
            operators::apply(Operator::Add, total, addend.into())
        }),
        ("int" | "float", [value]) => {
            let kinds = if function == "int" { Kinds::INTEGER } else { Kinds::NUMBER };
            let given = numeric(value).or_else(|| coerce(value, kinds)?.as_f64());
            let given = given.ok_or_else(|| format!("cannot make {} of {}", kinds.describe(), sort_of(value)))?;
            Ok(number(if function == "int" { given.trunc() } else { given }))
        }
        ("str", [Value::Null]) => Ok("None".into()),
        ("str", [Value::Bool(truth)]) => Ok(if *truth { "True" } else { "False" }.into()),
        ("str", [value]) => Ok(text_of(value).into()),
        ("min" | "max", [whole]) => extreme(function, members(whole)?),
        ("min" | "max", _) => extreme(function, arguments),
        _ => Err(format!("only the engine that runs the graph can call `{function}`")),
    }
}

/// A list's items, a text's characters or an object's keys.
fn members(whole: &Value) -> Outcome<Vec<Value>> {
    match whole {
        Value::Array(items) => Ok(items.clone()),
        Value::String(text) => Ok(text.chars().map(|character| String::from(character).into()).collect()),
        Value::Object(fields) => Ok(fields.keys().map(|key| key.as_str().into()).collect()),
        _ => Err(format!("{} has no members", sort_of(whole))),
    }
}

fn extreme(function: &str, values: Vec<Value>) -> Outcome {
    let better = if function == "min" { std::cmp::Ordering::Less } else { std::cmp::Ordering::Greater };
    let mut values = values.into_iter();
    let first = values.next().ok_or_else(|| format!("`{function}` of nothing has no value"))?;
    values.try_fold(first, |best, next| Ok(if operators::order(&next, &best)? == better { next } else { best }))
}
