//! JSON values. A number is a double, but an integer of up to 64 bits keeps all its digits.

use serde_json::Value;

pub const MAX_SAFE_INTEGER: f64 = 9_007_199_254_740_991.0;

/// A whole number is stored as an integer, so that it prints as `2` and not `2.0`.
pub fn number(value: f64) -> Value {
    if value.fract() == 0.0 && value.abs() <= MAX_SAFE_INTEGER { (value as i64).into() } else { value.into() }
}

/// Deep equality in which `1` is `1.0` and key order is free.
pub fn same(left: &Value, right: &Value) -> bool {
    match (left, right) {
        (Value::Number(a), Value::Number(b)) if a.is_f64() || b.is_f64() => a.as_f64() == b.as_f64(),
        (Value::Array(a), Value::Array(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same(a, b)),
        (Value::Object(a), Value::Object(b)) => {
            a.len() == b.len() && a.iter().all(|(key, a)| b.get(key).is_some_and(|b| same(a, b)))
        }
        _ => left == right,
    }
}

/// The number that a text spells in decimal, with spaces around it allowed.
pub fn spelled_number(text: &str) -> Option<f64> {
    decimal(text.trim()).filter(|number| number.is_finite())
}

/// The double nearest to digits with a sign, a point and an exponent as they may have.
pub fn decimal(text: &str) -> Option<f64> {
    // Rust also reads `inf` and `NaN`.
    text.parse().ok().filter(|_| text.ends_with(|last: char| last.is_ascii_digit() || last == '.'))
}

/// The boolean that a text spells to pydantic.
pub fn spelled_boolean(text: &str) -> Option<bool> {
    let among = |words: [&str; 6]| words.iter().any(|word| word.eq_ignore_ascii_case(text));
    let is_true = among(["true", "yes", "on", "t", "y", "1"]);
    (is_true || among(["false", "no", "off", "f", "n", "0"])).then_some(is_true)
}

/// A value as it is put into a text: a string as it is, null as nothing, and all else as JavaScript's JSON.
pub fn text_of(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        _ => json_of(value),
    }
}

fn json_of(value: &Value) -> String {
    let joined = |parts: &mut dyn Iterator<Item = String>| parts.collect::<Vec<_>>().join(",");
    let pair = |(key, field): (&String, &Value)| format!("{}:{}", Value::from(key.as_str()), json_of(field));
    match value {
        Value::Array(items) => format!("[{}]", joined(&mut items.iter().map(json_of))),
        Value::Object(fields) => format!("{{{}}}", joined(&mut fields.iter().map(pair))),
        _ => match value.as_f64().filter(|_| value.is_f64()) {
            Some(double) => ryu_js::Buffer::new().format(double).to_owned(),
            None => value.to_string(),
        },
    }
}
