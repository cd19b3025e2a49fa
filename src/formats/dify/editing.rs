//! How an app is changed so that Dify imports it again, and how its references are written.

use serde_json::Value;

use super::fields::items;
use super::reads::{CLOSER, OPENER};
use super::{graph_of, ports};
use crate::document::{Node, Patch, Site};
use crate::edit::EditError;
use crate::formats::common::drawn;
use crate::formats::common::settings;
use crate::formats::editor::{Edited, Editor, Probe, Spot};
use crate::formats::forms::FieldInfo;
use crate::host::Environment;
use crate::rules::PortIds;
use crate::workflow::{Read, Space, StepId, Workflow};

/// By kind of container, the keys with which its nodes and edges say that they lie in it, and in which.
const MARKS: [(&str, &str, &str); 2] =
    [("iteration", "isInIteration", "iteration_id"), ("loop", "isInLoop", "loop_id")];

pub struct DifyEditor;

fn graph(workflow: &Workflow) -> Result<Node<'_>, EditError> {
    graph_of(workflow.document.root())
        .filter(|graph| graph.is_map())
        .ok_or_else(|| EditError::new("This app has no graph."))
}

fn marks(workflow: &Workflow, container: Option<StepId>) -> impl Iterator<Item = (&'static str, Value)> {
    let own = container.and_then(|id| {
        Some((MARKS.into_iter().find(|(kind, ..)| *kind == workflow.step(id).kind.name)?, workflow.id_of(id)?))
    });
    own.into_iter().flat_map(|((_, flag, key), id)| [(flag, true.into()), (key, id.into())])
}

impl Editor for DifyEditor {
    fn note_text(&self, note: Node) -> String {
        let written = crate::formats::editor::written_note(note.get("data"));
        serde_json::from_str(written).ok().filter(Value::is_object).map_or(written.to_owned(), |rich| plain_text(&rich))
    }

    fn footprint(&self) -> Option<[u16; 2]> {
        Some([280, 110])
    }

    fn settings(&self, step: Node) -> Vec<FieldInfo> {
        let Some(data) = step.get("data") else { return Vec::new() };
        let of_key = |(key, value): (Node, Node)| {
            let label = super::kinds::label_of_field(step, value);
            let field = settings::field_at(step, value, label.unwrap_or(&settings::in_words(key.spelling())));
            FieldInfo { advanced: label.is_none(), ..field }
        };
        data.pairs().map(of_key).collect()
    }

    fn add(&self, patch: &mut Patch, workflow: &Workflow, step: &Value, spot: Spot) -> Edited {
        let mut node = drawn::drawable(step, "custom");
        if let Some(data) = node.get_mut("data").and_then(Value::as_object_mut) {
            data.extend(marks(workflow, workflow.scope(spot.scope).owner).map(|(key, value)| (key.to_owned(), value)));
        }
        drawn::add(patch, workflow, graph(workflow)?, &node, spot)
    }

    fn relocate(&self, patch: &mut Patch, workflow: &Workflow, step: StepId, spot: Spot) -> Edited {
        let new: Vec<_> = marks(workflow, workflow.scope(spot.scope).owner).collect();
        if let Some(data) = workflow.node(workflow.step(step).node).get("data").filter(|data| data.is_map()) {
            for key in MARKS.into_iter().flat_map(|(_, flag, key)| [flag, key]) {
                patch.set_at(data, &[key], new.iter().find(|(known, _)| *known == key).map(|(_, value)| value))?;
            }
        }
        drawn::relocate(patch, workflow, step, spot)
    }

    fn connect(&self, patch: &mut Patch, workflow: &Workflow, [from, to]: [StepId; 2], [out, _]: PortIds) -> Edited {
        let first = workflow.step(from).ports.as_ref().and_then(|ports| ports.outputs.names.iter().next());
        let mut edge = drawn::new_edge(workflow, [from, to], [out.or(first).or(Some(ports::USUAL)), Some("target")]);
        let kinds = [("sourceType", from), ("targetType", to)]
            .map(|(key, end)| (key, workflow.kind_of(workflow.step(end)).into()));
        edge.insert("type".to_owned(), "custom".into());
        edge.insert("data".to_owned(), kinds.into_iter().chain(marks(workflow, workflow.container(to))).collect());
        drawn::add_edge(patch, graph(workflow)?, edge)
    }

    fn probe(&self, field: &[&str], text: &str, at: usize, _: &Environment) -> Option<Probe> {
        let is_name = |c: char| c.is_ascii_alphanumeric() || c == '_';
        let word = Probe::word_at(text, at, is_name);
        let inside = |opener: &str, closer| {
            Some(&text[text[..word.0].rfind(opener)? + opener.len()..word.0]).filter(|inside| !inside.contains(closer))
        };
        match field.last()? {
            // One part of a selector.
            last if last.parse::<usize>().is_ok() => {
                Some(Probe { word: (0, text.len()), text: Probe::NAME.to_owned() })
            }
            &"template" | &"jinja2_text" => {
                inside("{{", "}}").or(inside("{%", "%}")).filter(|inside| !inside.ends_with(['.', '|']))?;
                Some(Probe { word, text: format!("{{{{ {} }}}}", Probe::NAME) })
            }
            _ => {
                let stem = inside(OPENER, CLOSER).filter(|stem| stem.chars().all(|c| is_name(c) || c == '.'))?;
                Some(Probe { word, text: format!("{OPENER}{stem}{}{CLOSER}", Probe::NAME) })
            }
        }
    }

    fn namespaces(&self, read: &Read, _: &Environment) -> Vec<String> {
        ["sys", "env", "conversation"]
            .into_iter()
            .filter(|_| read.lookup.sorts.has(Space::Result))
            .map(str::to_owned)
            .collect()
    }

    fn echoes(&self, workflow: &Workflow, step: StepId) -> Vec<Site> {
        let root = workflow.document.root();
        let units = items(root, "/workflow/graph/nodes")
            .chain(items(root, "/workflow/graph/edges"))
            .filter_map(|unit| unit.get("data"));
        let fields = units.flat_map(|data| {
            ["start_node_id", "iteration_id", "loop_id"].into_iter().filter_map(move |key| data.get(key))
        });
        let owners =
            items(root, "/workflow/rag_pipeline_variables").filter_map(|variable| variable.get("belong_to_node_id"));
        let is_it = |field: &Node| Some(field.spelling()) == workflow.id_of(step);
        let reads = workflow
            .steps()
            .flat_map(|(_, step)| &step.reads)
            .filter_map(|read| super::reads::id_before(workflow, read));
        fields
            .chain(owners)
            .filter(is_it)
            .map(Node::site)
            .chain(reads.filter(|(_, id)| Some(*id) == workflow.id_of(step)).map(|(site, _)| site))
            .collect()
    }
}

/// Of a rich text that is kept as a tree, as the Lexical editor does.
fn plain_text(rich: &Value) -> String {
    let children = rich.get("root").unwrap_or(rich)["children"].as_array().into_iter().flatten();
    let end = if matches!(rich["type"].as_str(), Some("paragraph" | "listitem" | "linebreak")) { "\n" } else { "" };
    [rich["text"].as_str().unwrap_or_default().to_owned()]
        .into_iter()
        .chain(children.map(plain_text))
        .collect::<String>()
        + end
}
