//! Langflow's exports, as Langflow 1.13 runs them. Each node carries its own description, and its code is never read.

mod component;
mod editing;
mod fields;
mod handles;
mod node;
mod prompts;
mod reviews;

use serde_json::{Value, json};

use super::common::values::items;
use super::common::{drawn, words};
use super::editor::Editor;
use super::lowering::Lowering;
use super::reader::{Confidence, Reader, SAMPLED_STEPS, Units};
use crate::document::Node;
use crate::host::{Environment, Part};
use crate::rules::Review;
use crate::workflow::{Connection, Dialect, Finding, Home, Needed, Semantics, Vocabulary};

static DIALECT: Dialect = Dialect {
    kinds: &[],
    // A field's second edge is a conflicting write, and a router's edges need not lead back.
    severities: &[("invalid-connection", None), ("unwired-steps", None)],
    free_fields: &[],
    suppressions: "/flowvet/ignore",
    vocabulary: Vocabulary {
        step: "component",
        shows_ids: true,
        edges: &words::DRAWING,
        results: &words::LEAVES,
        field_of: |_, _| None,
        namespaces: &[],
        for_unknown_name: "",
        for_name_like: |_| None,
        for_literal_braces: "",
        for_optional_input: "",
        for_skipped_result: "",
        secret_in_prompt: "",
        doubles_braces: true,
    },
};

/// The mapping that holds the nodes and edges.
fn graph_of(root: Node<'_>) -> Node<'_> {
    root.get("data").filter(|data| data.get("nodes").is_some()).unwrap_or(root)
}

const OWN_KEYS: [&str; 3] = ["last_tested_version", "is_component", "endpoint_name"];

pub struct Langflow;

fn has_components(graph: Node) -> bool {
    items(graph, "/nodes").take(SAMPLED_STEPS).any(|node| node.follow("/data/node/template").is_some())
}

impl Reader for Langflow {
    fn dialect(&self) -> &'static Dialect {
        &DIALECT
    }

    fn detect(&self, root: Node, environment: &Environment) -> Confidence {
        let is_list = |pointer| root.follow(pointer).is_some_and(Node::is_list);
        match has_components(root) {
            true if environment.knows(Part::Canvas) => Confidence::Possible,
            true => Confidence::Certain,
            false if !is_list("/data/nodes") || !is_list("/data/edges") => Confidence::No,
            // A GraphQL reply has the same two lists.
            false if has_components(graph_of(root)) || OWN_KEYS.iter().any(|key| root.get(key).is_some()) => {
                Confidence::Certain
            }
            false => Confidence::Possible,
        }
    }

    fn refusal(&self, root: Node, environment: &Environment) -> Option<Finding> {
        if let Some(flows) = root.get("flows").filter(|flows| flows.follow("/0/data/nodes").is_some()) {
            let finding = Finding::new(flows.key().site(), "This is a bundle of Langflow flows, and not one flow.");
            return Some(finding.suggest("Export each flow by itself, or take one out with `jq '.flows[0]'`."));
        }
        let edges = items(graph_of(root), "/edges").take(SAMPLED_STEPS).filter(|edge| edge.is_map());
        let first = edges.clone().next().filter(|_| self.detect(root, environment) == Confidence::Certain)?;
        let is_old = edges.clone().all(|edge| edge.get("data").is_none())
            || edges.clone().any(|edge| edge.follow("/data/sourceHandle/baseClasses").is_some());
        is_old.then(|| {
            let finding = Finding::new(
                first.site(),
                "This is a Langflow flow from before version 1.0, which flowvet does not read.",
            );
            finding.detail("its edges do not name their outputs").suggest("Build it again with today's components.")
        })
    }

    #[cfg(feature = "workspace")]
    fn telling_keys(&self) -> &'static [&'static [&'static str]] {
        &[&["data", "last_tested_version"], &["data", "is_component"]]
    }

    fn units<'d>(&self, root: Node<'d>) -> Units<'d> {
        drawn::units(Some(graph_of(root)))
    }

    fn lower_header(&self, lowering: &mut Lowering, root: Node) {
        drawn::check_lists(graph_of(root), "the flow", &mut lowering.header.faults);
        lowering.header.name = drawn::text_at(root, "name").map(|name| name.id);
        lowering.header.semantics =
            Semantics { needed: Needed::IfWired, edges_state_types: true, ..Semantics::default() };
    }

    fn lower_step(&self, lowering: &mut Lowering, node: Node, _: Home) -> usize {
        node::lower(lowering, node)
    }

    fn lower_edge(&self, lowering: &mut Lowering, node: Node) -> Connection {
        handles::lower_edge(lowering, node)
    }

    fn reviews(&self) -> &'static [Review] {
        &reviews::ALL
    }

    fn editor(&self) -> &'static dyn Editor {
        &editing::LangflowEditor
    }

    fn json_schema(&self, _: &Environment) -> Value {
        let node = json!({ "type": "object", "properties": { "template": { "type": "object" }, "outputs": { "type": "array" } } });
        let graph = drawn::json_schema(
            json!({ "type": "object", "properties": { "type": { "type": "string" }, "node": node } }),
        );
        json!({ "title": "Langflow flow", "properties": { "name": { "type": "string" }, "data": graph } })
    }
}
