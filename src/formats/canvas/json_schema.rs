//! The format's fields as a JSON Schema.

use serde_json::{Value, json};

pub fn describe() -> Value {
    let (text, optional) = (json!({ "type": "string" }), json!({ "type": ["string", "null"] }));
    let fields = json!({ "type": ["object", "null"] });
    let node = json!({ "id": text, "type": optional, "data": fields, "parentId": optional, "flowvet": fields });
    let edge = json!({ "source": text, "target": text, "sourceHandle": optional, "targetHandle": optional });
    let list = |properties, required: [&str; 2]| json!({ "type": "array", "items": { "type": "object", "properties": properties, "required": required } });
    let properties = json!({ "nodes": list(node, ["id", "data"]), "edges": list(edge, ["source", "target"]) });
    json!({ "title": "Workflow canvas", "type": "object", "properties": properties, "required": ["nodes", "edges"] })
}
