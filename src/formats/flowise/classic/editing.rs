//! An edge is written twice: among the edges, and as a value of its target.

use serde_json::{Value, json};

use super::super::editing::{self, SIDES};
use super::super::settings::{Described, Setting};
use super::anchors;
use super::values::instance_of;
use crate::document::{Content, Node, Patch, Site};
use crate::edit::EditError;
use crate::formats::common::values::word;
use crate::formats::editor::{Edited, Editor, Probe, Spot};
use crate::formats::forms::FieldInfo;
use crate::host::Environment;
use crate::rules::PortIds;
use crate::workflow::{LinkId, ScopeId, StepId, Workflow};

pub struct ClassicEditor;

impl Editor for ClassicEditor {
    fn note_fields(&self) -> &'static str {
        "/data/inputs"
    }

    fn footprint(&self) -> Option<[u16; 2]> {
        Some([340, 380])
    }

    fn settings(&self, step: Node) -> Vec<FieldInfo> {
        editing::form(step)
    }

    fn add(&self, patch: &mut Patch, workflow: &Workflow, step: &Value, spot: Spot) -> Edited {
        editing::add(patch, workflow, step, spot, "customNode")
    }

    fn relocate(&self, _: &mut Patch, _: &Workflow, _: StepId, _: Spot) -> Edited {
        Err(EditError::lies_in_no_other())
    }

    fn port_of<'h>(&self, handle: &'h str) -> &'h str {
        editing::anchor_of(handle)
    }

    fn connect(&self, patch: &mut Patch, workflow: &Workflow, ends: [StepId; 2], [out, into]: PortIds) -> Edited {
        let [source, target] = ends.map(|end| Described::of(workflow.node(workflow.step(end).node)));
        let output = anchors::outputs(source).into_iter().find(|anchor| out.is_none_or(|name| anchor.name() == name));
        let input = target.anchors().find(|anchor| into.is_none_or(|name| anchor.name() == name));
        let (output, input) = output.zip(input).ok_or_else(EditError::no_such_handle)?;
        let ids = ends.map(|end| workflow.id_of(end).unwrap_or_default());
        let handle = |side: usize, anchor: Setting| match word(anchor.description, "id") {
            "" => format!("{}{}{}-{}", ids[side], SIDES[side], anchor.name(), anchor.sort().replace(' ', "")),
            id => id.to_owned(),
        };
        let instance = Value::from(instance_of(ids[0]));
        match input.value.filter(|list| list.is_list()) {
            Some(list) if list.items().any(|item| instance == item.spelling()) => {}
            Some(list) => patch.add_item(list, None, Content::Value(instance))?,
            None => patch.set_at(
                target.0,
                &["inputs", input.name()],
                Some(&if input.is("list") { json!([instance]) } else { instance }),
            )?,
        }
        editing::add_edge(patch, workflow, ends, [&handle(0, output), &handle(1, input)], "buttonedge")
    }

    fn forget_edge(&self, patch: &mut Patch, workflow: &Workflow, link: LinkId) {
        let link = workflow.link_at(link);
        let held = || {
            let target = workflow.step(workflow.find(ScopeId::TOP, link.to.step?.name)?);
            let value = Described::of(workflow.node(target.node)).value(workflow.spell(link.to.port?.name))?;
            Some((value, instance_of(workflow.spell(link.from.step?.name))))
        };
        match held() {
            Some((value, instance)) if value.spelling() == instance => patch.set(value, "".into()),
            Some((list, instance)) => {
                list.items().filter(|item| item.spelling() == instance).for_each(|item| patch.remove(item))
            }
            None => {}
        }
    }

    fn probe(&self, _: &[&str], text: &str, at: usize, _: &Environment) -> Option<Probe> {
        let probe = editing::probe(text, at).filter(|probe| !probe.text.contains('.'))?;
        Some(Probe { text: instance_of(Probe::NAME), ..probe })
    }

    fn echoes(&self, workflow: &Workflow, step: StepId) -> Vec<Site> {
        editing::echoes(workflow, step)
    }
}
