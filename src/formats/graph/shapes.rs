//! What the engine makes of an answer's schema: a Python class, which has less in it than the schema.

use serde_json::Value;

use crate::base::text::excerpt;
use crate::document::Node;
use crate::schema::{Kinds, Others, Shape, Type};

const RESERVED_FIELDS: [&str; 6] = [
    "model_config",
    "model_dump",
    "model_dump_json",
    "model_validate",
    "model_validate_json",
    "model_validate_strings",
];

pub fn of_schema(schema: &Value) -> Type {
    of_kind(schema, schema.get("type").map_or(Some("object"), Value::as_str))
}

fn of_part(schema: &Value) -> Type {
    of_kind(schema, schema.get("type").and_then(Value::as_str))
}

fn of_kind(schema: &Value, kind: Option<&str>) -> Type {
    let properties = schema.get("properties").and_then(Value::as_object).filter(|all| !all.is_empty());
    match (kind, properties) {
        (Some("object"), Some(properties)) => {
            let mut shape = Shape::new(Kinds::OBJECT);
            shape.fields = properties.iter().map(|(name, field)| (name.clone(), of_part(field))).collect();
            (shape.others, shape.dotted_only) = (Others::Refused, true);
            shape.into_type()
        }
        (Some("object") | None, _) => Type::Unknown,
        (Some("array"), _) => Type::list_of(schema.get("items").map_or(Type::Unknown, of_part)),
        (Some(name), _) => Kinds::named(name).map_or(Type::Unknown, Type::Of),
    }
}

/// The first part of a well-formed schema from which no class can be made, and why.
pub fn unusable_part(schema: Node<'_>) -> Option<(Node<'_>, String)> {
    if let Some(kind) = schema.get("type").filter(|kind| kind.as_str() != Some("object")) {
        return Some((kind, "the top of an `output_schema` must have `type: object`".to_owned()));
    }
    if schema.get("properties").is_none_or(Node::has_no_members) {
        return Some((schema, "the top of an `output_schema` must list some `properties`".to_owned()));
    }
    unusable_class(schema)
}

fn unusable_class(schema: Node<'_>) -> Option<(Node<'_>, String)> {
    let properties = schema.get("properties").filter(|all| !all.has_no_members())?;
    let mut required = schema.get("required").into_iter().flat_map(Node::items);
    if let Some(name) = required.find(|name| properties.get(name.spelling()).is_none()) {
        return Some((name, format!("`required` names `{}`, which `properties` lacks", excerpt(name.spelling()))));
    }
    properties.pairs().find_map(|(name, field)| match name.spelling() {
        private if private.starts_with('_') => Some((name, "a field's name may not start with `_`".to_owned())),
        taken if RESERVED_FIELDS.contains(&taken) => Some((name, format!("pydantic reserves the name `{taken}`"))),
        _ => unusable_field(field),
    })
}

/// The engine looks inside a field only if it has a `type`, and no `enum`.
fn unusable_field(schema: Node<'_>) -> Option<(Node<'_>, String)> {
    if !schema.is_map() {
        return Some((schema, "`true` and `false` cannot stand for a field's schema".to_owned()));
    }
    if let Some(choices) = schema.get("enum") {
        return choices.has_no_members().then(|| (choices, "`enum` is empty".to_owned()));
    }
    let kind = schema.get("type")?;
    let names = || kind.items().chain((!kind.is_list()).then_some(kind)).map(Node::spelling);
    if names().all(|name| name == "null") {
        return Some((kind, "`type` allows nothing but null".to_owned()));
    }
    names().find_map(|name| match name {
        "object" => unusable_class(schema),
        "array" => unusable_field(schema.get("items")?),
        _ => None,
    })
}
