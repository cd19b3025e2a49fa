//! Tables of fields as JSON Schema, for editors and for models that write workflows.

use serde_json::{Value, json};

use super::fields::{Expects, Field};
use crate::base::text::capitalized;

pub fn reference(name: &str) -> Value {
    json!({ "$ref": format!("#/$defs/{name}") })
}

pub fn object(fields: &[Field], required: &[&str]) -> Value {
    let properties: Value = fields
        .iter()
        .map(|field| (field.key, property(field, field.nullable && !required.contains(&field.key))))
        .collect();
    json!({ "type": "object", "properties": properties, "required": required, "additionalProperties": false })
}

/// The engines also take a number or a flag written as text, which an editor should not suggest.
fn property(field: &Field, is_nullable: bool) -> Value {
    let mut schema = json!({ "description": capitalized(field.label) });
    let types: &[&str] = match field.expects {
        Expects::Anything => return schema,
        Expects::Text => &["string"],
        Expects::List => &["array"],
        Expects::Map => &["object"],
        Expects::Texts => {
            schema["items"] = json!({ "type": "string" });
            &["array"]
        }
        Expects::OneOf(choices) => {
            schema["enum"] = choices.into();
            return schema;
        }
        Expects::Where(_, types, _) => types,
    };
    let types: Vec<_> = types.iter().copied().chain(is_nullable.then_some("null")).collect();
    schema["type"] = if let [only] = types[..] { only.into() } else { types.into() };
    schema
}
