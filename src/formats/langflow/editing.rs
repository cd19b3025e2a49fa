//! How a flow is changed so that Langflow imports it again. Each handle is written twice: as an object, and as text.

use serde_json::{Value, json};

use super::component::Component;
use super::graph_of;
use super::handles::KEYS;
use super::prompts::TEXT;
use crate::analysis::BindingId;
use crate::base::pointer;
use crate::base::text::is_word_character;
use crate::document::{Node, Patch, Site, Span};
use crate::edit::EditError;
use crate::formats::common::drawn;
use crate::formats::common::settings;
use crate::formats::common::values::{items, word};
use crate::formats::editor::{Edited, Editor, Probe, Spot};
use crate::formats::forms::FieldInfo;
use crate::host::{Environment, Side};
use crate::rules::PortIds;
use crate::workflow::{StepId, Workflow};

/// Stands for `"` in a handle's text.
const QUOTE: &str = "œ";

/// Where a handle's text has the value of a key.
fn value_in(handle: &str, key: &str) -> Option<Span> {
    let (_, rest) = handle.split_once(&format!("{QUOTE}{key}{QUOTE}:"))?;
    let rest = rest.trim_start().strip_prefix(QUOTE)?;
    let start = handle.len() - rest.len();
    Some(Span::new(start, start + rest.find(QUOTE)?))
}

/// In both spellings of the handles at a step, wherever a key has that value.
fn in_handles(workflow: &Workflow, step: StepId, key: &str, value: &str) -> Vec<Site> {
    let mut found = Vec::new();
    for edge in items(graph_of(workflow.document.root()), "/edges") {
        for (_, handle) in
            ["source", "target"].into_iter().zip(KEYS).filter(|(end, _)| Some(word(edge, end)) == workflow.id_of(step))
        {
            let object = edge.get("data").and_then(|data| data.get(handle)?.get(key));
            found.extend(object.filter(|own| own.spelling() == value).map(Node::site));
            let text = edge.get(handle).and_then(|text| Some((text, value_in(text.spelling(), key)?)));
            found.extend(
                text.filter(|(text, span)| &text.spelling()[span.range()] == value)
                    .map(|(text, span)| text.words(span)),
            );
        }
    }
    found
}

fn handle(workflow: &Workflow, step: StepId, side: Side, port: Option<&str>) -> Option<Value> {
    let (component, id, ports) =
        (Component::at(workflow, step), workflow.id_of(step), workflow.step(step).ports.as_ref()?);
    let name = ports.on(side).names.at(ports.find(side, port)? as usize);
    if let Some(field) = component.field(name).filter(|_| side == Side::In) {
        let types = field.0.get("input_types").map(Node::to_value);
        return Some(json!({ "fieldName": name, "id": id, "inputTypes": types, "type": field.sort() }));
    }
    let output = component.output(name)?;
    let selected = drawn::text_at(output, "selected").filter(|_| side == Side::Out);
    let all = items(output, "/types").chain(items(output, "/loop_types").filter(|_| side == Side::In));
    let types: Vec<_> = selected.into_iter().chain(all.filter(|_| selected.is_none())).map(Node::spelling).collect();
    Some(json!({ "dataType": component.kind, "id": id, "name": name, "output_types": types }))
}

pub struct LangflowEditor;

impl Editor for LangflowEditor {
    fn note_fields(&self) -> &'static str {
        "/data/node"
    }

    fn footprint(&self) -> Option<[u16; 2]> {
        Some([370, 330])
    }

    fn settings(&self, step: Node) -> Vec<FieldInfo> {
        let shown = Component::of(step).fields().filter(|field| !field.is_hidden() && field.sort() != "other");
        let of_field = |own: super::component::Field| {
            let pointer = format!("data/node/template/{}/value", pointer::escaped(own.name()));
            let field = settings::field(&pointer, own.label(), own.value())
                .choosing(items(own.0, "/options").filter(|_| !own.is("combobox")));
            FieldInfo { required: own.is("required"), advanced: own.is("advanced"), ..field }
        };
        shown.map(of_field).collect()
    }

    fn add(&self, patch: &mut Patch, workflow: &Workflow, step: &Value, spot: Spot) -> Edited {
        drawn::add(patch, workflow, graph_of(workflow.document.root()), &drawn::new_node(step, "genericNode"), spot)
    }

    fn relocate(&self, _: &mut Patch, _: &Workflow, _: StepId, _: Spot) -> Edited {
        Err(EditError::lies_in_no_other())
    }

    fn port_of<'h>(&self, handle: &'h str) -> &'h str {
        value_in(handle, "fieldName").or(value_in(handle, "name")).map_or(handle, |span| &handle[span.range()])
    }

    fn connect(&self, patch: &mut Patch, workflow: &Workflow, [from, to]: [StepId; 2], [out, into]: PortIds) -> Edited {
        let handles = handle(workflow, from, Side::Out, out).zip(handle(workflow, to, Side::In, into));
        let handles: [Value; 2] = handles.ok_or_else(EditError::no_such_handle)?.into();
        let [source, target] = handles.each_ref().map(|handle| handle.to_string().replace('"', QUOTE));
        let mut edge = drawn::new_edge(workflow, [from, to], [Some(&source), Some(&target)]);
        edge.insert("data".to_owned(), KEYS.into_iter().zip(handles).collect());
        drawn::add_edge(patch, graph_of(workflow.document.root()), edge)
    }

    fn probe(&self, field: &[&str], text: &str, at: usize, _: &Environment) -> Option<Probe> {
        let word = Probe::word_at(text, at, is_word_character);
        let before = &text[..word.0];
        let (open, close) = if before.ends_with("{{") { ("{{", "}}") } else { ("{", "}") };
        (field.ends_with(&[TEXT, "value"]) && before.ends_with('{'))
            .then(|| Probe { word, text: format!("{open}{}{close}", Probe::NAME) })
    }

    fn echoes(&self, workflow: &Workflow, step: StepId) -> Vec<Site> {
        let id = workflow.id_of(step).unwrap_or_default();
        let own = workflow.node(workflow.step(step).node).follow("/data/id").filter(|own| own.spelling() == id);
        own.map(Node::site).into_iter().chain(in_handles(workflow, step, "id", id)).collect()
    }

    fn echoes_of_name(&self, workflow: &Workflow, binding: BindingId) -> Vec<Site> {
        let (Some(step), name) = (binding.step, workflow.spell(binding.get(workflow).name)) else { return Vec::new() };
        let component = Component::at(workflow, step);
        let own =
            component.field(name).into_iter().flat_map(|field| ["name", "display_name"].map(|key| field.0.get(key)));
        let all = own.flatten().chain(items(component.described, "/custom_fields/template"));
        all.filter(|text| text.spelling() == name)
            .map(Node::site)
            .chain(in_handles(workflow, step, "fieldName", name))
            .collect()
    }
}
