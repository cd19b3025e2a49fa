//! Edges, containers and references, as the editor of Agentflow v2 writes them.

use serde_json::Value;

use super::super::editing::{self, SIDES};
use super::reads::{FORM, NAME, STATE};
use crate::analysis::BindingId;
use crate::document::{Node, Patch, Site};
use crate::formats::editor::{Edited, Editor, Probe, Spot};
use crate::formats::forms::FieldInfo;
use crate::host::Environment;
use crate::rules::PortIds;
use crate::workflow::{Read, Space, StepId, Workflow};

const DRAWN_AS: &str = "agentFlow";

pub struct AgentflowEditor;

impl Editor for AgentflowEditor {
    fn note_fields(&self) -> &'static str {
        "/data/inputs"
    }

    fn footprint(&self) -> Option<[u16; 2]> {
        Some([190, 95])
    }

    fn settings(&self, step: Node) -> Vec<FieldInfo> {
        editing::form(step)
    }

    fn add(&self, patch: &mut Patch, workflow: &Workflow, step: &Value, spot: Spot) -> Edited {
        let drawn_as = if step["data"]["name"] == "iterationAgentflow" { "iteration" } else { DRAWN_AS };
        editing::add(patch, workflow, step, spot, drawn_as)
    }

    fn relocate(&self, patch: &mut Patch, workflow: &Workflow, step: StepId, spot: Spot) -> Edited {
        let parent = crate::formats::common::drawn::parent_at(workflow, spot);
        let node = workflow.node(workflow.step(step).node);
        patch.set_at(node, &["extent"], parent.as_ref().map(|_| "parent".into()).as_ref())?;
        patch.set_at(node, &["parentId"], None)?;
        Ok(patch.set_at(node, &["parentNode"], parent.as_ref())?)
    }

    fn port_of<'h>(&self, handle: &'h str) -> &'h str {
        editing::anchor_of(handle)
    }

    fn connect(&self, patch: &mut Patch, workflow: &Workflow, [from, to]: [StepId; 2], [out, _]: PortIds) -> Edited {
        let source = workflow.step(from);
        let anchor = if source.ports.is_some() { out.unwrap_or("0") } else { workflow.kind_of(source) };
        let handle = format!("{}{}{anchor}", workflow.id_of(from).unwrap_or_default(), SIDES[0]);
        editing::add_edge(patch, workflow, [from, to], [&handle, workflow.id_of(to).unwrap_or_default()], DRAWN_AS)
    }

    fn probe(&self, _: &[&str], text: &str, at: usize, _: &Environment) -> Option<Probe> {
        editing::probe(text, at)
    }

    fn echoes(&self, workflow: &Workflow, step: StepId) -> Vec<Site> {
        editing::echoes(workflow, step)
    }

    fn echoes_of_name(&self, workflow: &Workflow, binding: BindingId) -> Vec<Site> {
        let binding = binding.get(workflow);
        let namespace = if binding.space == Space::Input { FORM.namespace } else { STATE.namespace };
        editing::mentions(workflow, &format!("{namespace}{}", workflow.spell(binding.name)))
    }

    fn namespaces(&self, read: &Read, _: &Environment) -> Vec<String> {
        let all = [&STATE, &FORM].into_iter().filter(|_| read.lookup == &NAME);
        all.map(|lookup| lookup.namespace.trim_end_matches('.').to_owned()).collect()
    }
}
