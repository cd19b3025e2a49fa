//! Dify's exported apps and knowledge pipelines, as Dify 1.16 runs them.

mod assigners;
mod code;
mod conditions;
mod constants;
mod edges;
mod editing;
mod examples;
mod fields;
mod header;
mod homes;
mod kinds;
mod needs;
mod node;
mod outputs;
mod ports;
mod prompts;
mod reads;
mod requests;
mod results;
mod reviews;
mod tables;
mod templates;
mod types;
mod wrappers;

use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use super::common::{drawn, words};
use super::editor::Editor;
use super::lowering::Lowering;
use super::reader::{Confidence, Reader, Units};
use crate::document::{Document, Node, NodeId};
use crate::host::Environment;
use crate::rules::Review;
use crate::workflow::{Connection, Dialect, Finding, Home, Severity, Unreadable, Vocabulary};

const WARNING: Option<Severity> = Some(Severity::Warning);

static DIALECT: Dialect = Dialect {
    kinds: &[],
    severities: &[
        ("empty-output", WARNING),
        ("after-output", WARNING),
        ("secret-in-prompt", WARNING),
        ("no-instructions", WARNING),
        ("unused-argument", WARNING),
        ("unwired-steps", None),
    ],
    free_fields: &[],
    suppressions: "/flowvet/ignore",
    vocabulary: Vocabulary {
        step: "node",
        shows_ids: false,
        edges: &words::DRAWING,
        results: &words::LEAVES,
        field_of: kinds::label_of_field,
        namespaces: &[],
        for_unknown_name: "The node was probably deleted. Choose the variable again.",
        for_name_like: |_| None,
        for_literal_braces: "Write {{#id.variable#}} with no spaces. Neither part can hold a hyphen, and a variable's name has at most 30 ASCII characters.",
        for_optional_input: "Make it required.",
        for_skipped_result: "Read it on the same branch, or join the branches with a Variable Aggregator.",
        secret_in_prompt: "`{a}` would hand its value to the model",
        doubles_braces: false,
    },
};

pub struct Dify;

fn graph_of(root: Node<'_>) -> Option<Node<'_>> {
    root.get("workflow")?.get("graph")
}

impl Reader for Dify {
    fn dialect(&self) -> &'static Dialect {
        &DIALECT
    }

    fn detect(&self, root: Node, _: &Environment) -> Confidence {
        let (kind, mode) = (root.get("kind").map_or("", Node::spelling), root.follow("/app/mode"));
        // An `app` with a `mode` is not enough, since many programs' settings have those.
        let is_app = mode.is_some_and(|mode| {
            kind == "app" || header::MODES.contains(&mode.spelling()) || root.get("workflow").is_some_and(Node::is_map)
        });
        let has_nodes = || graph_of(root).is_some_and(|graph| graph.follow("/nodes/0/data/type").is_some());
        if is_app || kind == "rag_pipeline" || has_nodes() { Confidence::Certain } else { Confidence::No }
    }

    fn refusal(&self, root: Node, environment: &Environment) -> Option<Finding> {
        wrappers::explain(root)
            .filter(|_| root.get("nodes").is_none() && self.detect(root, environment) == Confidence::No)
    }

    #[cfg(feature = "workspace")]
    fn telling_words(&self) -> &'static [&'static str] {
        &["nodes", "model_config"]
    }

    #[cfg(feature = "workspace")]
    fn telling_keys(&self) -> &'static [&'static [&'static str]] {
        &[&["app", "workflow"], &["rag_pipeline", "workflow"]]
    }

    fn prepare(&self, document: Document) -> Result<Document, Box<Unreadable>> {
        super::common::read_as_pyyaml(document)
    }

    fn units<'d>(&self, root: Node<'d>) -> Units<'d> {
        drawn::units(graph_of(root).filter(|_| header::Mode::of(root) != header::Mode::WithoutGraph))
    }

    fn lower_header(&self, lowering: &mut Lowering, root: Node) {
        header::lower(lowering, root);
    }

    fn implied_homes<'d>(&self, root: Node<'d>) -> FxHashMap<NodeId, Option<Node<'d>>> {
        graph_of(root).map(homes::implied).unwrap_or_default()
    }

    fn lower_step(&self, lowering: &mut Lowering, node: Node, home: Home) -> usize {
        let mut step = node::lower(lowering, node);
        homes::settle(lowering, &mut step, node, home);
        lowering.add_step(step)
    }

    fn lower_edge(&self, lowering: &mut Lowering, node: Node) -> Connection {
        edges::lower(lowering, node)
    }

    fn reviews(&self) -> &'static [Review] {
        &reviews::ALL
    }

    fn editor(&self) -> &'static dyn Editor {
        &editing::DifyEditor
    }

    fn json_schema(&self, _: &Environment) -> Value {
        let graph = drawn::json_schema(kinds::json_schema());
        let workflow = json!({ "type": "object", "properties": { "graph": graph }, "required": ["graph"] });
        json!({ "title": "Dify app", "type": "object", "properties": { "workflow": workflow } })
    }
}
