//! What an app needs of the workspace that it is imported into.

use super::fields::{is_set, items, word};
use super::node::NodeLowering;
use crate::base::text::secrets::is_placeholder;
use crate::document::Node;
use crate::formats::lowering::Lowering;
use crate::workflow::{Name, Need, RequirementKind};

/// The ways in which a mapping names a provider and its model.
const MODEL_KEYS: [(&str, &str); 5] = [
    ("provider", "name"),
    ("provider", "model"),
    ("model_provider", "model"),
    ("embedding_model_provider", "embedding_model"),
    ("reranking_provider_name", "reranking_model_name"),
];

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
    Need {
        name,
        kind: None,
        is_included: value.is_some_and(|value| !value.spelling().is_empty() && !is_placeholder(value.spelling())),
    }
}

pub fn of_workspace(node: &mut NodeLowering) {
    let why = "Only Dify knows whether the workspace has the models, tools and knowledge bases, and what a tool takes.";
    node.leave_unchecked("workspace", why);
}

/// The mappings that may name a model which the node uses.
fn models(data: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let is_single = word(data, "retrieval_mode") == "single";
    let search = data.get("multiple_retrieval_config").filter(|_| !is_single).or(data.get("retrieval_model"));
    let reranking = search
        .filter(|&search| is_set(search, "reranking_enable") && word(search, "reranking_mode") != "weighted_score");
    let package = data
        .follow("/agent_binding/package_ref")
        .and_then(|name| data.root().get("agent_packages")?.get(name.spelling()));
    [
        data.get("model"),
        data.follow("/agent_parameters/model/value"),
        package.and_then(|package| package.follow("/soul/model")),
        Some(data).filter(|&data| word(data, "type") == "knowledge-index"),
        data.follow("/single_retrieval_config/model").filter(|_| is_single),
        reranking.and_then(|search| search.get("reranking_model")),
    ]
    .into_iter()
    .flatten()
}

pub fn of_node(node: &mut NodeLowering) {
    let (data, mut found) = (node.data, Vec::new());
    let named = |map: Node, provider, name| {
        (!word(map, provider).is_empty()).then(|| format!("{}/{}", word(map, provider), word(map, name)))
    };
    for model in models(data) {
        let keys = MODEL_KEYS.into_iter().find(|(provider, name)| model.get(provider).and(model.get(name)).is_some());
        found.extend(
            keys.and_then(|(provider, name)| named(model, provider, name)).map(|name| (RequirementKind::Model, name)),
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
        of_workspace(node);
    }
    node.step.needs = found.into_iter().map(|(kind, name)| node.lowering.need(kind, &name)).collect();
}
