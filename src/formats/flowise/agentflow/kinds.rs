//! What the engine knows of each kind, beyond its description: its branches, its needs and what it gives.

use std::sync::Arc;

use super::super::node::NodeLowering;
use super::super::settings::{Described, is_blank};
use super::super::{AGENTFLOW, references};
use crate::base::text::{quoted, words};
use crate::document::Node;
use crate::formats::common::drawn::text_at;
use crate::formats::common::values::word;
use crate::host::{Catalogue, Port, Ports, Unlisted, When};
use crate::schema::Type;
use crate::workflow::{Binding, Body, Finding, Flaw, Join, Kind, Link, LinkRole, Named, Roles, Space, Spaces, Traits};

static START: Kind = Kind::new("start", Roles::HOSTED.union(Roles::STARTS));
/// By kind, the settings without which it throws. Any one of an entry's names will do.
const NEEDED: [(&str, &[&str]); 9] = [
    ("llm", &["llmModel"]),
    ("agent", &["agentModel"]),
    ("conditionAgent", &["conditionAgentModel"]),
    ("conditionAgent", &["conditionAgentScenarios"]),
    ("loop", &["loopBackToNode"]),
    ("iteration", &["iterationInput"]),
    ("tool", &["toolAgentflowSelectedTool", "selectedTool"]),
    ("http", &["url"]),
    ("executeFlow", &["executeFlowSelectedFlow"]),
];
/// Beside its structured keys.
const OF_AN_ANSWER: &str = "content timeMetadata calledTools usageMetadata responseMetadata usedTools availableTools \
    sourceDocuments artifacts fileAnnotations reasonContent isWaitingForHumanInput";
pub const UPDATES: &str = "UpdateState";

pub fn kind_of(data: Described<'_>) -> &str {
    data.name().trim_end_matches(AGENTFLOW)
}

fn entries<'d>(data: Described<'d>, setting: &str) -> impl Iterator<Item = Node<'d>> + use<'d> {
    data.value(setting).into_iter().flat_map(Node::items)
}

pub fn structured_keys(data: Described<'_>) -> impl Iterator<Item = &str> {
    let all = entries(data, "llmStructuredOutput").chain(entries(data, "agentStructuredOutput"));
    all.filter_map(|entry| text_at(entry, "key")).map(Node::spelling)
}

pub fn shape(node: &mut NodeLowering) {
    let (data, kind) = (node.data, kind_of(node.data));
    node.step.join = Join::ByRouter;
    node.step.ports = branches(data).map(|labels| Arc::new(ports(labels)));
    check_needed(node);
    bind(node);
    match kind {
        "start" => node.step.kind = &START,
        "loop" => note_way_back(node),
        "iteration" => {
            let exports = Spaces::of(&[Space::Result, Space::Variable]);
            node.step.bodies.push(Body { exports, is_sealed: true, ..Body::default() });
            check_list(node);
        }
        // Its code may set any key of the state.
        "customFunction" => {
            let code = data.value("customFunctionJavascriptCode").map_or("", Node::spelling);
            let names = words(code).filter(|word| !word.contains(AGENTFLOW));
            node.step.intended_names = names.map(|word| node.lowering.names.intern(word)).collect();
        }
        _ => {}
    }
}

fn branches(data: Described) -> Option<Vec<String>> {
    Some(match kind_of(data) {
        // A list that is computed, or kept as text, has as many branches as are drawn.
        kind @ ("condition" | "conditionAgent")
            if data
                .value(if kind == "condition" { "conditions" } else { "conditionAgentScenarios" })
                .is_none_or(|list| !list.is_list()) =>
        {
            data.0.get("outputAnchors")?.items().enumerate().map(|(place, _)| place.to_string()).collect()
        }
        "condition" => entries(data, "conditions")
            .enumerate()
            .map(|(place, _)| place.to_string())
            .chain(["Else".to_owned()])
            .collect(),
        "conditionAgent" => {
            entries(data, "conditionAgentScenarios").map(|entry| word(entry, "scenario").to_owned()).collect()
        }
        "humanInput" => vec!["Proceed".to_owned(), "Reject".to_owned()],
        _ => return None,
    })
    .filter(|labels| !labels.is_empty())
}

fn ports(labels: Vec<String>) -> Ports {
    let mut outputs = Catalogue::default();
    for (place, label) in (0..).zip(labels) {
        let label = Some(label).filter(|label| !label.is_empty());
        outputs.insert(
            &place.to_string(),
            Port { label, when: When::Choice(place), max_edges: Some(1), ..Port::default() },
        );
    }
    Ports::new(Catalogue::default(), outputs, Unlisted::Unconditional)
}

fn check_needed(node: &mut NodeLowering) {
    let data = node.data;
    let lacking = NEEDED
        .iter()
        .filter(|(kind, names)| *kind == kind_of(data) && names.iter().all(|name| is_blank(data.value(name))));
    for (_, names) in lacking {
        let own = names.iter().find_map(|name| data.setting(name));
        let finding =
            own.map_or_else(|| node.about_blank(names[0], names[0]), |own| node.about_blank(own.name(), own.label()));
        node.step.refuse_run(Flaw::MissingField, finding.detail("the node fails without it").suggest("Fill it in."));
    }
}

fn bind(node: &mut NodeLowering) {
    let data = node.data;
    let mut bind_all = |entries: &mut dyn Iterator<Item = Node>, key, space| {
        let names = entries.filter_map(|entry| text_at(entry, key)).map(|name| node.lowering.named(name));
        node.step.bindings.extend(names.map(|named| Binding::new(named.name, space, Some(named.node), Type::Unknown)));
    };
    let state = data.values().filter(|(name, _)| *name == "startState" || name.ends_with(UPDATES));
    bind_all(&mut state.flat_map(|(_, list)| list.items()), "key", Space::Variable);
    bind_all(&mut entries(data, "formInputTypes").chain(entries(data, "scheduleFormInputTypes")), "name", Space::Input);
    let declares_inputs = node.step.bindings.iter().any(|binding| binding.space == Space::Input);
    node.step.traits.set(Traits::DECLARES_INPUTS, declares_inputs);
    let fields = structured_keys(data).chain(OF_AN_ANSWER.split(' ')).map(|key| (key.to_owned(), Type::Unknown));
    let output = if matches!(kind_of(data), "llm" | "agent") { Type::record(fields.collect()) } else { Type::Unknown };
    let result = Type::record(vec![("output".to_owned(), output)]);
    node.step.bindings.extend(node.step.id.map(|id| Binding::new(id.name, Space::Result, Some(id.node), result)));
}

/// It is written as `<id>-<label>`.
fn note_way_back(node: &mut NodeLowering) {
    if let Some(value) = node.data.value("loopBackToNode").filter(|value| !is_blank(Some(*value))) {
        let name = node.lowering.names.intern(value.spelling().split('-').next().unwrap_or_default());
        node.step.links.push(Link::towards(Named { name, node: value.id }, LinkRole::Returns));
    }
}

fn check_list(node: &mut NodeLowering) {
    let Some(value) = node.data.value("iterationInput").filter(|value| value.is_text() && !is_blank(Some(*value)))
    else {
        return;
    };
    let mut text = value.spelling().trim_start();
    while let Some((_, rest)) = text.split_once('>').filter(|_| text.starts_with('<')) {
        text = rest.trim_start();
    }
    if !text.starts_with('[') && !text.contains(references::OPENER) {
        let label = node.data.setting("iterationInput").map_or("iterationInput", |setting| setting.label());
        let finding = Finding::new(value.site(), format!("the {} of {} is not a list.", quoted(label), node.title()));
        let finding = finding.about("iterationInput").detail("it is read as JSON, and the node fails on anything else");
        node.step.refuse_run(
            Flaw::TypeMismatch,
            finding.suggest("Write a JSON list, such as [\"a\", \"b\"], or a reference to one."),
        );
    }
}
