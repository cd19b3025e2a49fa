//! How a flow of either family is changed so that Flowise imports it again.

use rustc_hash::FxHashSet;
use serde_json::Value;

use super::references::{CLOSER, OPENER};
use super::settings::{Described, is_blank};
use crate::base::pointer;
use crate::document::{Node, Patch, Site, Span};
use crate::formats::common::values::{items, word};
use crate::formats::common::{drawn, settings};
use crate::formats::editor::{Edited, Probe, Spot};
use crate::formats::forms::{Control, FieldInfo};
use crate::workflow::{StepId, Workflow};

/// In a handle, they stand between the node's id and the anchor's name.
pub const SIDES: [&str; 2] = ["-output-", "-input-"];
/// The editor writes a reference again from these, when it saves.
const MENTION_KEYS: [&str; 2] = ["data-id=\"", "data-label=\""];

/// The name of the anchor that a handle means. The rest of it drifts between versions.
pub fn anchor_of(handle: &str) -> &str {
    let rest = SIDES.iter().find_map(|side| handle.split_once(side)).map(|(_, rest)| rest);
    rest.map_or(handle, |rest| rest.split('-').next().unwrap_or(rest))
}

pub fn add(patch: &mut Patch, workflow: &Workflow, step: &Value, spot: Spot, drawn_as: &str) -> Edited {
    let mut node = drawn::new_node(step, drawn_as);
    if let Some(fields) = node.as_object_mut().filter(|_| workflow.scope(spot.scope).owner.is_some()) {
        fields.extend([("parentNode".to_owned(), Value::Null), ("extent".to_owned(), "parent".into())]);
    }
    drawn::add(patch, workflow, workflow.document.root(), &node, spot)
}

/// The settings that are visible, and then the values that nothing describes.
pub fn form(node: Node) -> Vec<FieldInfo> {
    let (data, mut names) = (Described::of(node), FxHashSet::default());
    let field = |name: &str, label: &str| {
        settings::field(&format!("data/inputs/{}", pointer::escaped(name)), label, data.value(name))
    };
    let shown =
        data.settings().filter(|one| one.sort() != "credential" && data.shows(*one) && names.insert(one.name()));
    let described = shown.map(|setting| {
        let mut own = field(setting.name(), setting.label())
            .choosing(items(setting.description, "/options").filter_map(|one| one.get("name")));
        match setting.sort() {
            _ if !is_blank(setting.value) => {}
            "array" => own.control = Control::Json,
            "boolean" => own.control = Control::Boolean,
            _ => {}
        }
        let is_idle = setting.is("additionalParams") || own.control == Control::Json;
        FieldInfo { required: setting.must_be_filled(), advanced: is_idle && is_blank(setting.value), ..own }
    });
    let configs = data.values().filter(|(name, value)| name.ends_with("Config") && value.is_map());
    described
        .chain(configs.map(|(name, _)| FieldInfo { advanced: true, ..field(name, &settings::in_words(name)) }))
        .collect()
}

pub fn probe(text: &str, at: usize) -> Option<Probe> {
    let is_name = |c: char| c.is_alphanumeric() || c == '_' || c == '$';
    let word = Probe::word_at(text, at, is_name);
    let stem = text[text[..word.0].rfind(OPENER)? + OPENER.len()..word.0].trim_start();
    let text = format!("{OPENER}{stem}{}{CLOSER}", Probe::NAME);
    stem.chars().all(|c| is_name(c) || c == '.').then_some(Probe { word, text })
}

pub fn echoes(workflow: &Workflow, step: StepId) -> Vec<Site> {
    let (id, root, mut found) = (workflow.id_of(step).unwrap_or_default(), workflow.document.root(), Vec::new());
    let starts_with_id = |text: &Node| {
        text.spelling()
            .strip_prefix(id)
            .is_some_and(|rest| rest.is_empty() || SIDES.iter().any(|side| rest.starts_with(side)))
    };
    let mut handles = Vec::new();
    if let Some(data) = workflow.node(workflow.step(step).node).get("data") {
        for (_, value) in data.pairs().filter(|(key, _)| key.spelling() != "inputs") {
            value.each_string(&mut |text, _| handles.extend((text.key().spelling() == "id").then_some(text)));
        }
    }
    for (end, handle) in [("source", "sourceHandle"), ("target", "targetHandle")] {
        handles.extend(items(root, "/edges").filter(|edge| word(*edge, end) == id).filter_map(|edge| edge.get(handle)));
    }
    found.extend(
        handles
            .into_iter()
            .filter(|text| !text.is_key())
            .filter(starts_with_id)
            .map(|text| text.words(Span::new(0, id.len()))),
    );
    found.extend(mentions(workflow, id));
    found
}

/// Where the editor's markup around a reference repeats a name, which may have a namespace.
pub fn mentions(workflow: &Workflow, name: &str) -> Vec<Site> {
    let mut found = Vec::new();
    for inputs in items(workflow.document.root(), "/nodes").filter_map(|node| node.follow("/data/inputs")) {
        inputs.each_string(&mut |node, text| {
            let starts = MENTION_KEYS.iter().flat_map(|key| text.match_indices(key)).map(|(at, key)| at + key.len());
            let is_it = |&at: &usize| text[at..].strip_prefix(name).is_some_and(|rest| rest.starts_with(['"', '.']));
            let own = name.rfind('.').map_or(0, |dot| dot + 1);
            found.extend(starts.filter(is_it).map(|at| node.words(Span::new(at + own, at + name.len()))));
        });
    }
    found
}

pub fn add_edge(
    patch: &mut Patch,
    workflow: &Workflow,
    ends: [StepId; 2],
    handles: [&str; 2],
    drawn_as: &str,
) -> Edited {
    let mut edge = drawn::new_edge(workflow, ends, handles.map(Some));
    edge.insert("type".to_owned(), drawn_as.into());
    drawn::add_edge(patch, workflow.document.root(), edge)
}
