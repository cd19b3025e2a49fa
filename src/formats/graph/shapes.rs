//! What the engine makes of an answer's schema: a Python class, which has less in it than the schema.

use serde_json::Value;

use crate::document::Node;
use crate::schema::{Kinds, Others, Shape, Type};
use crate::text::excerpt;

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
    unusable_level(schema)
}

fn unusable_level(schema: Node<'_>) -> Option<(Node<'_>, String)> {
    if !schema.is_map() {
        return Some((schema, "`true` and `false` cannot stand for a field's schema".to_owned()));
    }
    let properties = schema.get("properties").filter(|all| !all.has_no_members());
    let mut required = schema.get("required").into_iter().flat_map(Node::items);
    if let Some(name) = properties.and_then(|all| required.find(|name| all.get(name.spelling()).is_none())) {
        return Some((name, format!("`required` names `{}`, which `properties` lacks", excerpt(name.spelling()))));
    }
    if let Some(choices) = schema.get("enum").filter(|choices| choices.has_no_members()) {
        return Some((choices, "`enum` is empty".to_owned()));
    }
    let only_null =
        |kind: &Node| kind.spelling() == "null" || (kind.is_list() && kind.items().all(|k| k.spelling() == "null"));
    if let Some(kind) = schema.get("type").filter(only_null) {
        return Some((kind, "`type` allows nothing but null".to_owned()));
    }
    let fields = properties.into_iter().flat_map(Node::pairs).map(|(_, field)| field);
    fields.chain(schema.get("items")).find_map(unusable_level)
}
