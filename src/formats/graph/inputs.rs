//! The declared inputs, in their three spellings.

use super::tables::{INPUT, InputKey, boolean};
use crate::base::text::quoted;
use crate::document::Node;
use crate::formats::common::fields::{Fields, not_a_mapping};
use crate::formats::lowering::Lowering;
use crate::schema::{Kinds, Type};
use crate::workflow::{Binding, Fault, Input, Space};

pub fn declare(lowering: &mut Lowering, declarations: Node, faults: &mut Vec<Fault>) {
    for (name, details) in declarations.pairs() {
        declare_one(lowering, Some(name), details, details, faults);
    }
    for item in declarations.items() {
        match item.pair(0).filter(|(key, _)| item.pairs().len() == 1 && key.spelling() != "name") {
            Some((name, details)) => declare_one(lowering, Some(name), details, item, faults),
            None if item.is_map() => declare_one(lowering, None, item, item, faults),
            None => {
                faults.push(not_a_mapping(item, "an input", "{name: topic, type: string}"));
                lowering.header.inputs_damaged = true;
            }
        }
    }
}

fn declare_one(lowering: &mut Lowering, key: Option<Node>, details: Node, whole: Node, faults: &mut Vec<Fault>) {
    let name = details.get("name").or(key);
    let owner = || name.map_or("an input".to_owned(), |name| format!("input {}", quoted(name.spelling())));
    let fields = Fields::read(details, &INPUT, &owner, faults);
    fields.refuse_strangers(&owner, faults);
    let default = details.get("default").map(|default| default.key().site());
    if let Some(fault) =
        faults.iter_mut().rev().take(details.pairs().len()).find(|fault| Some(fault.finding.site) == default)
    {
        fault.finding.suggestion =
            Some("A graph's inputs have no defaults: have the caller pass the value, and remove this.".to_owned());
    }
    if key.is_none() {
        fields.require(InputKey::Name, &owner, faults);
    }
    if let Some(key) = key.filter(|key| key.as_str().is_none()) {
        faults.push(INPUT[InputKey::Name as usize].wrong_type(key, "the", "text", &owner));
    }
    if !details.is_map() && details.as_str().is_none() {
        faults.push(INPUT[InputKey::Type as usize].wrong_type(details, "the", "text", &owner));
    }
    let Some(name) = name.filter(|name| !name.is_null() && !name.spelling().is_empty()) else {
        lowering.header.inputs_damaged = true;
        return;
    };
    let written_type = if details.is_map() { fields.written(InputKey::Type) } else { Some(details) };
    let (type_name, shape) = canonical_type(written_type.map_or("string", Node::spelling));
    let required = fields.get(InputKey::Required).and_then(boolean).unwrap_or(true);
    let binding = Binding::new(lowering.names.intern(name.spelling()), Space::Input, Some(name.id), shape);
    lowering.header.inputs.push(Input {
        binding: Binding { optional: !required, ..binding },
        node: whole.id,
        type_name,
        required,
        default: None,
    });
}

fn canonical_type(written: &str) -> (String, Type) {
    let written = written.trim().to_ascii_lowercase();
    let (name, kinds) = match written.as_str() {
        "string" | "str" | "text" => ("string", Kinds::STRING),
        "integer" | "int" => ("integer", Kinds::INTEGER),
        "float" | "number" => ("float", Kinds::NUMBER),
        "boolean" | "bool" => ("boolean", Kinds::BOOLEAN),
        "object" | "dict" => ("object", Kinds::OBJECT),
        "array" | "list" => ("array", Kinds::ARRAY),
        "file" | "path" | "filepath" | "document" => ("file", Kinds::STRING),
        "image" | "picture" | "photo" => ("image", Kinds::STRING),
        _ => return (written, Type::Unknown),
    };
    (name.to_owned(), Type::Of(kinds))
}
