//! Dify's types of variable.

use std::sync::LazyLock;

use crate::document::{Node, Scalar, Shape as Written};
use crate::schema::{Kinds, Others, Shape, Type};

/// Those that code, a loop or an extractor can declare.
pub const DECLARABLE: &[&str] =
    &["string", "number", "boolean", "object", "array[string]", "array[number]", "array[boolean]", "array[object]"];
pub const INPUTS: &[&str] = &[
    "text-input",
    "paragraph",
    "select",
    "number",
    "checkbox",
    "file",
    "file-list",
    "json_object",
    "external_data_tool",
];

/// Those that a failed node's default can have.
pub const OF_DEFAULTS: &[&str] =
    &["string", "number", "object", "array[string]", "array[number]", "array[object]", "array[file]"];
/// Those that an End node can say of an output.
pub const OF_RESULTS: &[&str] = &[
    "string",
    "number",
    "boolean",
    "object",
    "file",
    "any",
    "array[string]",
    "array[number]",
    "array[boolean]",
    "array[object]",
    "array[file]",
    "array[any]",
    "array",
    "integer",
    "secret",
];

const FILE_NOUN: &str = "file";
pub const NUMBER: Type = Type::Of(Kinds::NUMBER);
pub const OBJECT: Type = Type::Of(Kinds::OBJECT);

pub fn file() -> Type {
    static FILE: LazyLock<Type> = LazyLock::new(|| {
        let texts = ["name", "extension", "mime_type", "type", "url", "transfer_method", "related_id"];
        let mut shape = Shape::new(Kinds::OBJECT);
        shape.fields =
            texts.map(|name| (name.to_owned(), Type::TEXT)).into_iter().chain([("size".to_owned(), NUMBER)]).collect();
        (shape.others, shape.noun) = (Others::Refused, Some(FILE_NOUN));
        shape.into_type()
    });
    FILE.clone()
}

pub fn may_be_file(value: &Type) -> bool {
    value.kinds().is_all() || is_file(value)
}

pub fn is_file(value: &Type) -> bool {
    value.noun() == Some(FILE_NOUN)
}

pub fn may_be_files(value: &Type) -> bool {
    may_be_file(value) || (value.kinds().contains(Kinds::ARRAY) && may_be_file(&value.items()))
}

pub fn named(name: &str) -> Option<Type> {
    Some(match name {
        "string" | "secret" | "select" => Type::TEXT,
        "number" | "integer" | "float" => NUMBER,
        "boolean" | "bool" => Type::Of(Kinds::BOOLEAN),
        "object" => OBJECT,
        "file" => file(),
        "array[any]" => Type::LIST,
        _ => Type::list_of(named(name.strip_prefix("array[")?.strip_suffix(']').filter(|item| !item.contains('['))?)?),
    })
}

/// By the sort of field in a form.
pub fn of_input(name: &str) -> Type {
    match name {
        "text-input" | "paragraph" | "external_data_tool" => Type::TEXT,
        "checkbox" => Type::Of(Kinds::BOOLEAN),
        "json_object" => OBJECT,
        "file-list" => Type::list_of(file()),
        _ => named(name).unwrap_or_default(),
    }
}

pub fn of_value(value: Node) -> Type {
    match value.shape() {
        Written::Map => OBJECT,
        Written::List => Type::LIST,
        Written::Scalar(Scalar::Null) => Type::Of(Kinds::NULL),
        Written::Scalar(Scalar::Boolean(_)) => Type::Of(Kinds::BOOLEAN),
        Written::Scalar(Scalar::Number(_)) => NUMBER,
        Written::Scalar(_) => Type::TEXT,
    }
}
