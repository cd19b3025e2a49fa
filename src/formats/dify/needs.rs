//! What an app needs of the workspace that it is imported into.

use super::fields::{items, word};
use super::node::NodeLowering;
use crate::document::Node;
use crate::formats::lowering::Lowering;
use crate::workflow::{Finding, Flaw, Name, Need, RequirementKind};

pub fn of_app(lowering: &mut Lowering, root: Node) {
    for plugin in items(root, "/dependencies").filter_map(|dependency| dependency.get("value")) {
        let identifier = plugin.pairs().find(|(key, _)| key.spelling().ends_with("plugin_unique_identifier"));
        // Its version and hash follow the colon.
        let name = identifier.and_then(|(_, identifier)| identifier.spelling().split(':').next());
        let need = name.map(|name| lowering.need(RequirementKind::Plugin, name));
        lowering.header.needs.extend(need);
    }
}

/// An export leaves a secret's value out, unless it was asked not to.
pub fn secret(name: Name, value: Option<Node>) -> Need {
    Need { name, kind: None, is_included: value.is_some_and(|value| !value.spelling().is_empty()) }
}

pub fn of_node(node: &mut NodeLowering) {
    let (data, mut found) = (node.data, Vec::new());
    let models = ["/model", "/agent_parameters/model/value"].into_iter().filter_map(|pointer| data.follow(pointer));
    let named = |map: Node, provider, name| {
        (!word(map, provider).is_empty()).then(|| format!("{}/{}", word(map, provider), word(map, name)))
    };
    for model in models {
        found.extend(
            named(model, "provider", if model.get("name").is_some() { "name" } else { "model" })
                .map(|name| (RequirementKind::Model, name)),
        );
    }
    found.extend(items(data, "/dataset_ids").map(|id| (RequirementKind::KnowledgeBase, id.spelling().to_owned())));
    for tool in
        items(data, "/agent_parameters/tools/value").chain([data]).filter(|tool| tool.get("tool_name").is_some())
    {
        found.extend(named(tool, "provider_name", "tool_name").map(|name| (RequirementKind::Tool, name)));
    }
    found.extend(
        named(data, "agent_strategy_provider_name", "agent_strategy_name").map(|name| (RequirementKind::Tool, name)),
    );
    if !found.is_empty() {
        let why =
            "Only Dify knows whether the workspace has the models, tools and knowledge bases, and what a tool takes.";
        node.step.refuse(Flaw::Unchecked, Finding::blind_spot(data.site(), "workspace", why));
    }
    node.step.needs = found.into_iter().map(|(kind, name)| node.lowering.need(kind, &name)).collect();
}
