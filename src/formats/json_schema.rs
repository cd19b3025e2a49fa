//! Each format's fields as a JSON Schema, for editors and for models that write workflows.

use serde_json::{Value, json};

use super::blocks::tables as blocks;
use super::fields::{Expects, Field};
use super::graph::tables as graph;
use crate::base::text::capitalized;
use crate::workflow::Format;

/// The JSON Schema 2020-12 of a format. It holds the fields and their types, which is only the start of validation.
///
/// ```
/// let schema = flowvet::json_schema(flowvet::Format::Graph);
/// assert_eq!(schema["required"], serde_json::json!(["name", "nodes"]));
/// ```
pub fn json_schema(format: Format) -> Value {
    let (title, mut schema) = match format {
        Format::Graph => ("Workflow graph", of_graph()),
        Format::Blocks => ("Workflow of blocks", of_blocks()),
        Format::Canvas => ("Workflow canvas", of_canvas()),
    };
    let mut titled = json!({ "$schema": "https://json-schema.org/draft/2020-12/schema", "title": title });
    titled.as_object_mut().into_iter().zip(schema.as_object_mut()).for_each(|(titled, schema)| titled.append(schema));
    titled
}

fn of_graph() -> Value {
    let mut step = object(&graph::STEP, &["id"]);
    let kinds = graph::FORMS.map(|(name, summary, ..)| json!({ "const": name, "description": summary }));
    step["properties"]["kind"] = json!({ "description": "Kind", "default": "base", "anyOf": kinds });
    step["properties"]["body"]["items"] = reference("step");
    step["properties"]["cases"]["items"] = object(&graph::CASE, &["to"]);
    step["properties"]["routes"]["additionalProperties"] = json!({ "type": "string" });
    step["properties"]["policy"]["properties"] = object(&graph::POLICY, &[])["properties"].take();
    let needs = graph::FORMS.iter().filter_map(|(kind, _, fields, blank)| {
        let body = blank.contains("body").then_some("body");
        let required: Vec<_> = fields.split([' ', ';']).filter_map(|key| key.strip_suffix('!')).chain(body).collect();
        let is_kind = json!({ "properties": { "kind": { "const": kind } }, "required": ["kind"] });
        (!required.is_empty()).then(|| json!({ "if": is_kind, "then": { "required": required } }))
    });
    step["allOf"] = needs.collect();
    let by_name = json!({ "anyOf": [{ "type": "string", "description": "Type" }, reference("input")] });
    let one_key = json!({ "type": "object", "minProperties": 1, "maxProperties": 1, "additionalProperties": by_name });
    let mut schema = object(&graph::GRAPH, &["name", "nodes"]);
    schema["properties"]["nodes"]["items"] = reference("step");
    schema["properties"]["nodes"]["minItems"] = 1.into();
    schema["properties"]["inputs"]["items"] =
        json!({ "anyOf": [{ "$ref": "#/$defs/input", "required": ["name"] }, one_key] });
    schema["properties"]["inputs"]["additionalProperties"] = by_name;
    schema["$defs"] = json!({ "step": step, "input": object(&graph::INPUT, &[]) });
    schema
}

fn of_blocks() -> Value {
    let tables = [
        of_table(&blocks::TASK),
        of_table(&blocks::TOOL),
        of_table(&blocks::LLM),
        of_table(&blocks::IF),
        of_table(&blocks::FOR_EACH),
    ];
    let by_type = blocks::FORMS.iter().zip(tables).map(|((kind, summary, ..), mut block)| {
        block["description"] = (*summary).into();
        for (key, field) in block["properties"].as_object_mut().into_iter().flatten() {
            match key.as_str() {
                "then" | "else" | "else_" | "body" => field["items"] = reference("block"),
                "output" | "expect_output" => {
                    field["properties"] = of_table(&blocks::CONTRACT_FIELDS)["properties"].take()
                }
                _ => {}
            }
        }
        json!({ "if": { "properties": { "type": { "const": kind } }, "required": ["type"] }, "then": block })
    });
    let kinds = blocks::FORMS.map(|(name, ..)| name);
    let block = json!({ "type": "object", "properties": { "type": { "enum": kinds } }, "required": ["id", "type"], "allOf": by_type.collect::<Value>() });
    let mut schema = of_table(&blocks::DOCUMENT);
    schema["properties"]["nodes"]["items"] = reference("block");
    schema["properties"]["inputs"]["additionalProperties"] = of_table(&blocks::INPUT);
    schema["$defs"] = json!({ "block": block });
    schema
}

fn of_canvas() -> Value {
    let (text, optional) = (json!({ "type": "string" }), json!({ "type": ["string", "null"] }));
    let fields = json!({ "type": ["object", "null"] });
    let node = json!({ "id": text, "type": optional, "data": fields, "parentId": optional, "flowvet": fields });
    let edge = json!({ "source": text, "target": text, "sourceHandle": optional, "targetHandle": optional });
    let list = |properties, required: [&str; 2]| json!({ "type": "array", "items": { "type": "object", "properties": properties, "required": required } });
    let properties = json!({ "nodes": list(node, ["id", "data"]), "edges": list(edge, ["source", "target"]) });
    json!({ "type": "object", "properties": properties, "required": ["nodes", "edges"] })
}

fn reference(name: &str) -> Value {
    json!({ "$ref": format!("#/$defs/{name}") })
}

fn of_table<const N: usize>(table: &blocks::Table<N>) -> Value {
    object(&table.fields, &table.fields[..table.required].iter().map(|field| field.key).collect::<Vec<_>>())
}

fn object(fields: &[Field], required: &[&str]) -> Value {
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
        Expects::Where(wanted, _) => match wanted {
            "true or false" => &["boolean"],
            "a number" => &["number"],
            "text, true or false" => &["string", "boolean"],
            "a list or a set of named values" => &["array", "object"],
            "a schema or the name of one" => &["object", "string"],
            "a set of named values" => &["object"],
            _ if wanted.contains("whole number") => &["integer"],
            _ => &["string"],
        },
    };
    let types: Vec<_> = types.iter().copied().chain(is_nullable.then_some("null")).collect();
    schema["type"] = if let [only] = types[..] { only.into() } else { types.into() };
    schema
}
