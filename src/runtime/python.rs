//! Values as a graph's engine, which is written in Python, converts them.

use serde_json::Value;

use crate::base::value::{number, spelled_number, text_of};

/// `None` if the type does not accept the value.
pub(super) fn coerce(value: &Value, type_name: &str) -> Option<Value> {
    let text = value.as_str().map(str::trim);
    match (type_name, value) {
        ("string", Value::String(_)) | ("float", Value::Number(_)) | ("boolean", Value::Bool(_)) => Some(value.clone()),
        ("string", _) => Some(repr(value).into()),
        ("integer", Value::Number(given)) if given.is_f64() => Some(number(given.as_f64()?.trunc())),
        ("integer", Value::Number(_)) => Some(value.clone()),
        ("integer", _) => serde_json::Number::from_i128(text?.parse().ok()?).map(Value::Number),
        ("float", _) => spelled_number(text?).map(number),
        ("boolean", _) => match text?.to_ascii_lowercase().as_str() {
            "true" | "1" | "yes" | "y" => Some(true.into()),
            "false" | "0" | "no" | "n" => Some(false.into()),
            _ => None,
        },
        ("object", _) => value.is_object().then(|| value.clone()),
        ("array", _) => value.is_array().then(|| value.clone()),
        _ => Some(value.clone()),
    }
}

fn repr(value: &Value) -> String {
    let pair = |(key, field): (&String, &Value)| format!("{}: {}", text_repr(key), repr(field));
    match value {
        Value::Null => "None".to_owned(),
        Value::Bool(truth) => if *truth { "True" } else { "False" }.to_owned(),
        Value::String(text) => text_repr(text),
        Value::Array(items) => format!("[{}]", items.iter().map(repr).collect::<Vec<_>>().join(", ")),
        Value::Object(fields) => format!("{{{}}}", fields.iter().map(pair).collect::<Vec<_>>().join(", ")),
        Value::Number(given) => match given.as_f64().filter(|small| *small != 0.0 && small.abs() < 1e-4) {
            Some(small) => {
                let spelled = format!("{small:e}");
                spelled.split_once("e-").map_or(spelled.clone(), |(digits, power)| format!("{digits}e-{power:0>2}"))
            }
            None => text_of(value),
        },
    }
}

fn text_repr(text: &str) -> String {
    let quote = if text.contains('\'') && !text.contains('"') { '"' } else { '\'' };
    let escape = |character: char| match character {
        '\n' => "\\n".to_owned(),
        '\r' => "\\r".to_owned(),
        '\t' => "\\t".to_owned(),
        _ if character == quote || character == '\\' => format!("\\{character}"),
        _ if character.is_control() => format!("\\x{:02x}", character as u32),
        _ => character.to_string(),
    };
    format!("{quote}{}{quote}", text.chars().map(escape).collect::<String>())
}
