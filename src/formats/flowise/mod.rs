//! Flowise's exports, as Flowise 3.1.3 runs them. Each node carries its own description.

mod agentflow;
mod classic;
mod editing;
mod node;
mod references;
mod settings;

use serde_json::{Value, json};

pub use self::agentflow::Agentflow;
pub use self::classic::Classic;
use super::common::values::word;
use super::common::{drawn, words};
use super::reader::{Confidence, SAMPLED_STEPS};
use crate::document::Node;
use crate::host::{Environment, Part};
use crate::workflow::Vocabulary;

/// Ends the name of each kind of the second family.
const AGENTFLOW: &str = "Agentflow";

const VOCABULARY: Vocabulary = Vocabulary {
    step: "node",
    shows_ids: true,
    edges: &words::DRAWING,
    results: &words::LEAVES,
    field_of: settings::label_around,
    namespaces: &[],
    for_unknown_name: "Choose another value, or remove the reference. As it is, it is passed on with its braces.",
    for_name_like: |_| None,
    for_literal_braces: "",
    for_optional_input: "",
    for_skipped_result: "Let each branch put its result into one key of the flow state, and read that.",
    secret_in_prompt: "",
    doubles_braces: false,
};

fn confidence(root: Node, environment: &Environment, is_agentflow: bool) -> Confidence {
    let nodes = root.get("nodes").into_iter().flat_map(Node::items).take(SAMPLED_STEPS);
    let all = nodes.filter_map(|node| node.get("data"));
    let is_described = |data: Node| {
        data.get("name").is_some()
            && ["inputParams", "inputAnchors"].iter().any(|key| data.get(key).is_some_and(Node::is_list))
    };
    match all.clone().any(is_described)
        && all.clone().any(|data| word(data, "name").ends_with(AGENTFLOW)) == is_agentflow
    {
        true if environment.knows(Part::Canvas) => Confidence::Possible,
        true => Confidence::Certain,
        false => Confidence::No,
    }
}

fn json_schema() -> Value {
    let (list, object) = (json!({ "type": "array" }), json!({ "type": "object" }));
    let fields = json!({ "name": { "type": "string" }, "inputs": object, "inputParams": list, "inputAnchors": list, "outputAnchors": list });
    let mut schema = drawn::json_schema(json!({ "type": "object", "properties": fields, "required": ["name"] }));
    schema["title"] = "Flowise flow".into();
    schema
}
