//! The format's fields as a JSON Schema.

use serde_json::{Value, json};

use super::tables;
use crate::formats::common::json_schema::{object, reference};

pub fn describe() -> Value {
    let mut step = object(&tables::STEP, &["id"]);
    let kinds = tables::FORMS.map(|(name, summary, ..)| json!({ "const": name, "description": summary }));
    step["properties"]["kind"] = json!({ "description": "Kind", "default": "base", "anyOf": kinds });
    step["properties"]["body"]["items"] = reference("step");
    step["properties"]["cases"]["items"] = object(&tables::CASE, &["to"]);
    step["properties"]["routes"]["additionalProperties"] = json!({ "type": "string" });
    step["properties"]["policy"]["properties"] = object(&tables::POLICY, &[])["properties"].take();
    let needs = tables::FORMS.iter().filter_map(|(kind, _, fields, blank)| {
        let body = blank.contains("body").then_some("body");
        let required: Vec<_> = fields.split([' ', ';']).filter_map(|key| key.strip_suffix('!')).chain(body).collect();
        let is_kind = json!({ "properties": { "kind": { "const": kind } }, "required": ["kind"] });
        (!required.is_empty()).then(|| json!({ "if": is_kind, "then": { "required": required } }))
    });
    step["allOf"] = needs.collect();
    let by_name = json!({ "anyOf": [{ "type": "string", "description": "Type" }, reference("input")] });
    let one_key = json!({ "type": "object", "minProperties": 1, "maxProperties": 1, "additionalProperties": by_name });
    let mut schema = object(&tables::GRAPH, &["name", "nodes"]);
    schema["properties"]["nodes"]["items"] = reference("step");
    schema["properties"]["nodes"]["minItems"] = 1.into();
    schema["properties"]["inputs"]["items"] =
        json!({ "anyOf": [{ "$ref": "#/$defs/input", "required": ["name"] }, one_key] });
    schema["properties"]["inputs"]["additionalProperties"] = by_name;
    schema["$defs"] = json!({ "step": step, "input": object(&tables::INPUT, &[]) });
    schema["title"] = "Workflow graph".into();
    schema
}
