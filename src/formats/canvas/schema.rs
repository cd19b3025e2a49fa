//! The JSON Schema of a host's own canvases.

use serde_json::{Value, json};

use super::nodes::BUILT_IN;
use crate::formats::common::drawn;
use crate::host::{Canvas, NodeKind};

pub fn of(canvas: &Canvas) -> Value {
    let fields = json!({ "type": ["object", "null"] });
    let mut schema = drawn::json_schema(fields.clone());
    schema["title"] = "Workflow canvas".into();
    let node = &mut schema["properties"]["nodes"]["items"];
    node["properties"]["flowvet"] = fields;
    let Some(kinds) = &canvas.kinds else { return schema };

    let mut kinds: Vec<_> = kinds.iter().collect();
    kinds.sort_by_key(|(name, _)| *name);
    let built_in = BUILT_IN.iter().map(|(name, _)| *name).filter(|name| kinds.iter().all(|(own, _)| own != name));
    let types: Vec<Value> = kinds.iter().map(|(name, _)| name.as_str()).chain(built_in).map(Value::from).collect();
    let mut cases = vec![json!({ "properties": { "type": { "enum": ([types, vec![Value::Null]].concat()) } } })];
    cases.extend(kinds.iter().enumerate().filter_map(|(number, (name, kind))| {
        let is_kind = json!({ "properties": { "type": { "const": name } }, "required": ["type"] });
        Some(json!({ "if": is_kind, "then": { "properties": { "data": data_of(number, kind, canvas)? } } }))
    }));
    if canvas.descriptions == Some(false) {
        node["allOf"] = cases.into();
    } else {
        // A node that describes itself may be of any type, and have any data.
        node["if"] = json!({ "required": ["flowvet"] });
        node["else"] = json!({ "allOf": cases });
    }
    schema
}

fn data_of(number: usize, kind: &NodeKind, canvas: &Canvas) -> Option<Value> {
    let mut data = kind.written_data.as_deref()?.clone();
    let placeholder = json!({ "type": "string", "pattern": escaped(&canvas.opener) });
    admit(&mut data, &placeholder);
    if let Value::Object(keywords) = &mut data {
        // So that its `$ref`s still start at its own root.
        keywords.entry("$id").or_insert_with(|| format!("urn:flowvet:kind:{number}").into());
    }
    Some(data)
}

/// Lets each field and item hold a placeholder, as the check does.
fn admit(schema: &mut Value, placeholder: &Value) {
    for (keyword, inner) in schema.as_object_mut().into_iter().flatten() {
        let (members, are_values): (Vec<_>, _) = match (keyword.as_str(), inner) {
            ("properties", Value::Object(fields)) => (fields.values_mut().collect(), true),
            ("items" | "additionalProperties", one @ Value::Object(_)) => (vec![one], true),
            ("$defs" | "definitions", Value::Object(named)) => (named.values_mut().collect(), false),
            ("allOf" | "anyOf" | "oneOf", Value::Array(cases)) => (cases.iter_mut().collect(), false),
            _ => continue,
        };
        for member in members {
            admit(member, placeholder);
            if are_values && member.is_object() && *member != json!({ "type": "string" }) {
                *member = json!({ "anyOf": [member.take(), placeholder] });
            }
        }
    }
}

/// Escapes only what JavaScript's patterns allow to be escaped.
fn escaped(text: &str) -> String {
    let escape = |sign: char| r"^$\.*+?()[]{}|".contains(sign).then_some('\\').into_iter().chain([sign]);
    text.chars().flat_map(escape).collect()
}
