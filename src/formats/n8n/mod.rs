//! n8n's workflows, as n8n 2.41 runs them. A node's name is its id.

mod connections;
mod descriptions;
mod editing;
mod expressions;
mod fields;
mod kinds;
mod layout;
mod node;
mod parameters;
mod parts;
mod ports;
mod reviews;
mod syntax;
mod tools;

use serde_json::{Value, json};

use super::common::words;
use super::editor::Editor;
use super::lowering::Lowering;
use super::reader::{Confidence, Reader, Units};
use crate::document::Node;
use crate::host::Environment;
use crate::rules::Review;
use crate::workflow::{Connection, Dialect, Home, Severity, Vocabulary};
use layout::Layout;

const WARNING: Option<Severity> = Some(Severity::Warning);

static DIALECT: Dialect = Dialect {
    kinds: &[],
    severities: &[
        ("unknown-property", WARNING),
        ("open-loop", WARNING),
        ("stalled-step", WARNING),
        ("cycle", None),
        ("unwired-steps", None),
    ],
    free_fields: &["id", "name", "type", "webhookId", "credentials", "pinData", "connections"],
    suppressions: "/meta/flowvet/ignore",
    vocabulary: Vocabulary {
        step: "node",
        shows_ids: true,
        edges: &words::DRAWING,
        results: &words::LEAVES,
        field_of: |_, _| None,
        namespaces: &[],
        for_unknown_name: "Name a node that comes before this one. It may have been renamed or deleted.",
        for_name_like: |_| None,
        for_literal_braces: "",
        for_optional_input: "",
        for_skipped_result: "Test `$('…').isExecuted` first, or read it on the same branch.",
        secret_in_prompt: "",
        doubles_braces: false,
    },
};

pub struct N8n;

impl Reader for N8n {
    fn dialect(&self) -> &'static Dialect {
        &DIALECT
    }

    fn detect(&self, root: Node, _: &Environment) -> Confidence {
        layout::confidence(root)
    }

    #[cfg(feature = "workspace")]
    fn telling_keys(&self) -> &'static [&'static [&'static str]] {
        &[
            &["nodes", "connections", "pinData"],
            &["nodes", "connections", "settings"],
            &["nodes", "connections", "meta"],
        ]
    }

    fn units<'d>(&self, root: Node<'d>) -> Units<'d> {
        match Layout::of(root) {
            Layout::One(workflow) => Units {
                steps: workflow.get("nodes").filter(|nodes| nodes.is_list()),
                edges: workflow.get("connections").filter(|connections| connections.is_map()),
                tail: None,
            },
            Layout::Several(list) => Units { steps: Some(list), ..Units::default() },
        }
    }

    fn lower_header(&self, lowering: &mut Lowering, root: Node) {
        layout::lower_header(lowering, root);
    }

    fn lower_step(&self, lowering: &mut Lowering, node: Node, home: Home) -> usize {
        match Layout::of(node.root()) {
            Layout::Several(_) if home == Home::Top => layout::lower_workflow(lowering, node),
            _ => node::lower(lowering, node, home),
        }
    }

    fn edges<'d>(&self, holder: Node<'d>) -> Vec<Node<'d>> {
        connections::units(holder)
    }

    fn lower_edge(&self, lowering: &mut Lowering, node: Node) -> Connection {
        connections::lower(lowering, node, Layout::of(node.root()).around(node))
    }

    fn reviews(&self) -> &'static [Review] {
        &reviews::ALL
    }

    fn editor(&self) -> &'static dyn Editor {
        &editing::N8nEditor
    }

    fn json_schema(&self, _: &Environment) -> Value {
        let (text, number) = (json!({ "type": "string", "minLength": 1 }), json!({ "type": "number" }));
        let position = json!({ "type": "array", "items": number, "minItems": 2, "maxItems": 2 });
        let fields = json!({ "name": text, "type": text, "typeVersion": number, "position": position, "parameters": { "type": "object" } });
        let node = json!({ "type": "object", "properties": fields, "required": ["name", "type", "position"] });
        let target = json!({ "type": "object", "properties": { "node": text, "type": text, "index": number }, "required": ["node", "type", "index"] });
        let outputs = json!({ "type": "array", "items": { "type": ["array", "null"], "items": target } });
        let connections =
            json!({ "type": "object", "additionalProperties": { "type": "object", "additionalProperties": outputs } });
        json!({ "title": "n8n workflow", "properties": { "nodes": { "type": "array", "items": node }, "connections": connections } })
    }
}
