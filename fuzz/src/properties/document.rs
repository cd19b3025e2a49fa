//! The JSON parser and the YAML tree. An input is a document, and then a value as JSON to write into it.

use flowvet::{Edit, LiveWorkflow, Options};
use serde_json::{Value, json};

use super::{checked_report, parts};

pub fn document(input: &str) {
    let [text, value] = parts(input);
    checked_report(text, &Options::default());
    if let Ok(expected) = serde_json::from_str(text) {
        agrees_with_serde_json(text, &expected);
    }
    let value = serde_json::from_str(value).unwrap_or_else(|_| Value::from(value));
    let indented = text.replace('\n', "\n  ");
    for holder in [format!("name: f\nnodes: []\nheld:\n  {indented}"), held_in_json(text)] {
        takes_a_new_value(holder, &value);
    }
}

fn held_in_json(text: &str) -> String {
    format!(r#"{{"name": "f", "nodes": [], "held": {text}}}"#)
}

fn agrees_with_serde_json(text: &str, expected: &Value) {
    let live = LiveWorkflow::new(held_in_json(text), Options::default());
    match live.workflow().get("held") {
        Some(read) => assert!(is_same(read, expected), "{read} is not {expected}"),
        None => assert!(live.report().issues[0].message.contains("twice"), "{:?}", live.report()),
    }
}

/// The new text must mean the new value, and all else what it meant.
fn takes_a_new_value(text: String, value: &Value) {
    let mut live = LiveWorkflow::new(text, Options::default());
    let mut expected = live.workflow();
    let Some(held) = expected.get_mut("held") else { return };
    *held = match (&*held, value) {
        (Value::Object(old), Value::Object(new)) => old.clone().into_iter().chain(new.clone()).collect(),
        (Value::Array(old), _) if old.len() > 1 => json!([&old[1..], std::slice::from_ref(value), &old[..1]].concat()),
        _ => value.clone(),
    };
    if live.edit(&Edit::Replace { workflow: expected.clone() }).is_ok() {
        let read = LiveWorkflow::new(live.text(), Options::default()).workflow();
        assert!(is_same(&read, &expected), "{read} is not {expected}:\n{}", live.text());
    }
}

/// `serde_json` may round the last digits of a long number otherwise.
fn is_same(left: &Value, right: &Value) -> bool {
    match (left, right) {
        (Value::Array(a), Value::Array(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_same(a, b)),
        (Value::Object(a), Value::Object(b)) => {
            a.len() == b.len() && a.iter().all(|(key, a)| b.get(key).is_some_and(|b| is_same(a, b)))
        }
        _ => match (left.as_f64(), right.as_f64()) {
            (Some(a), Some(b)) => (a - b).abs() <= a.abs() * 1e-14 + 1e-300,
            _ => left == right,
        },
    }
}
