//! Tells the formats apart, and names other products' exports.

use crate::document::Node;
use crate::workflow::{Fault, Finding, Flaw, Format};

pub(super) fn format(root: Node) -> Result<Format, Box<Fault>> {
    let unsupported = |message: &str, detail: &str| {
        let finding = Finding::new(root.site(), message).detail(detail);
        Box::new(Fault {
            flaw: Flaw::UnsupportedFormat,
            finding: finding.suggest("Check that this is the right file."),
        })
    };
    if super::canvas::is_canvas(root) {
        return Ok(Format::Canvas);
    }
    if let Some(product) = other_product(root) {
        let message = format!("This is {product} export, which flowvet does not read.");
        return Err(unsupported(
            &message,
            "flowvet reads neurosurfer graphs, Seer's blocks (version 1) and React Flow's nodes and edges",
        ));
    }
    match root.get("nodes") {
        _ if is_blocks(root) => Ok(Format::Blocks),
        Some(_) => Ok(Format::Graph),
        None if root.is_null() => Err(unsupported("The file is empty.", "a workflow is a mapping with a `nodes` key")),
        None => Err(Box::new(Fault { flaw: Flaw::UnsupportedFormat, finding: lacks_nodes(root) })),
    }
}

fn is_blocks(root: Node) -> bool {
    let entries = || root.get("nodes").into_iter().flat_map(Node::items);
    let is_block = |entry: Node| entry.get("type").is_some_and(|kind| super::blocks::is_kind(kind.spelling()));
    let has_own_field = ["version", "output", "meta"].iter().any(|key| root.get(key).is_some());
    let is_typed = || entries().any(|entry| entry.get("type").is_some());
    entries().any(is_block)
        || ((has_own_field || is_typed())
            && root.get("name").is_none()
            && entries().all(|entry| entry.get("kind").is_none()))
}

fn lacks_nodes(root: Node) -> Finding {
    let is_stand_in = |key: &Node| key.spelling() == "steps" || crate::base::text::is_near(key.spelling(), "nodes");
    let message = "This is not a workflow, as it has no list of steps.";
    if root.follow("/0/nodes").is_some() {
        let finding = Finding::new(root.site(), "The file holds a list of workflows, and not one workflow.");
        return finding.detail("its top is a list").suggest("Give each workflow a file of its own.");
    }
    if root.spelling().starts_with("{\"") {
        let finding = Finding::new(root.site(), "The file holds one text, which has JSON inside it.");
        return finding.detail("it was encoded twice").suggest("Save the JSON itself.");
    }
    match root.pairs().map(|(key, _)| key).find(is_stand_in) {
        Some(key) => Finding::new(key.site(), message)
            .detail("steps are listed under `nodes`")
            .suggest("Rename this key to `nodes`."),
        None => Finding::new(root.site(), message)
            .detail(format!(
                "a workflow is a mapping with a `nodes` key, and this is {}",
                if root.is_map() { "another" } else { root.describe() }
            ))
            .suggest("Check that this is the right file."),
    }
}

pub(super) fn other_product(root: Node) -> Option<&'static str> {
    let has = |pointer: &str| root.follow(pointer).is_some();
    let first_type = root.follow("/nodes/0/type").map_or("", Node::spelling);
    let version = root.get("version").map_or("", Node::spelling);
    if has("/app/mode") || has("/workflow/graph/nodes") {
        Some("a Dify")
    } else if first_type.contains("n8n-nodes-") || (has("/connections") && has("/nodes/0/typeVersion")) {
        Some("an n8n")
    } else if has("/data/nodes") && has("/data/edges") {
        Some("a Langflow")
    } else if has("/nodes") && (version == "2" || version.starts_with("2.")) && (has("/edges") || has("/triggers")) {
        Some("a Seer version 2")
    } else {
        None
    }
}
