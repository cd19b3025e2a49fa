//! The format's fields as a JSON Schema.

use serde_json::{Value, json};

use super::tables;
use crate::formats::common::json_schema::{object, reference};

pub fn describe() -> Value {
    let tables = [
        of_table(&tables::TASK),
        of_table(&tables::TOOL),
        of_table(&tables::LLM),
        of_table(&tables::IF),
        of_table(&tables::FOR_EACH),
    ];
    let by_type = tables::FORMS.iter().zip(tables).map(|((kind, summary, ..), mut block)| {
        block["description"] = (*summary).into();
        for (key, field) in block["properties"].as_object_mut().into_iter().flatten() {
            match key.as_str() {
                "then" | "else" | "else_" | "body" => field["items"] = reference("block"),
                "output" | "expect_output" => {
                    field["properties"] = of_table(&tables::CONTRACT_FIELDS)["properties"].take()
                }
                _ => {}
            }
        }
        json!({ "if": { "properties": { "type": { "const": kind } }, "required": ["type"] }, "then": block })
    });
    let kinds = tables::FORMS.map(|(name, ..)| name);
    let block = json!({ "type": "object", "properties": { "type": { "enum": kinds } }, "required": ["id", "type"], "allOf": by_type.collect::<Value>() });
    let mut schema = of_table(&tables::DOCUMENT);
    schema["properties"]["nodes"]["items"] = reference("block");
    schema["properties"]["inputs"]["additionalProperties"] = of_table(&tables::INPUT);
    schema["$defs"] = json!({ "block": block });
    schema["title"] = "Workflow of blocks".into();
    schema
}

fn of_table<const N: usize>(table: &tables::Table<N>) -> Value {
    object(&table.fields, &table.fields[..table.required].iter().map(|field| field.key).collect::<Vec<_>>())
}
