//! What to say of a document that no reader takes.

use super::registry::{Format, readers};
use crate::base::text::listed;
use crate::document::Node;
use crate::workflow::Finding;

pub(super) fn explain(root: Node) -> Finding {
    let message = match product(root) {
        Some(product) => format!("This is {product} export, which flowvet does not read."),
        None if root.is_null() => "The file is empty.".to_owned(),
        None if root.get("nodes").or(root.follow("/data/nodes")).is_none() => return lacks_nodes(root),
        None => "This is not a workflow in a format that this build of flowvet reads.".to_owned(),
    };
    with_known_formats(root, message).suggest("Check that this is the right file.")
}

pub(super) fn left_out(root: Node, format: Format) -> Finding {
    let message =
        format!("This workflow is in the \"{}\" format, which this build of flowvet leaves out.", format.name());
    with_known_formats(root, message).suggest("Use a build that has every format, such as `flowvet` itself.")
}

fn with_known_formats(root: Node, message: String) -> Finding {
    let mut names: Vec<_> = readers().map(|(format, _)| format.name()).collect();
    names.dedup();
    Finding::new(root.site(), message).detail(format!("the formats are {}", listed(names, "and")))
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

pub(super) fn product(root: Node) -> Option<&'static str> {
    let has = |pointer: &str| root.follow(pointer).is_some();
    let version = root.get("version").map_or("", Node::spelling);
    let is_second = version == "2" || version.starts_with("2.");
    (has("/nodes") && is_second && (has("/edges") || has("/triggers"))).then_some("a Seer version 2")
}
