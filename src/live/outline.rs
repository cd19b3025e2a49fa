//! A workflow as boxes and arrows, so that a canvas need not know its format.

use serde::Serialize;

use crate::base::text::shortened;
use crate::engine::Judged;
use crate::workflow::{Format, Roles, ScopeId, Space, Step, StepId};

const SUMMARY_CHARACTERS: usize = 140;

/// What a canvas draws.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Outline {
    pub format: Option<Format>,
    pub name: Option<String>,
    pub inputs: Vec<OutlineInput>,
    /// The ids of the steps that are returned.
    pub outputs: Vec<String>,
    /// Each container comes before its steps.
    pub steps: Vec<OutlineStep>,
    pub edges: Vec<OutlineEdge>,
}

/// A declared input.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct OutlineInput {
    pub name: String,
    pub r#type: String,
    pub required: bool,
}

/// A box.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct OutlineStep {
    /// In a broken workflow it may be empty or repeated.
    pub id: String,
    pub path: Vec<String>,
    /// The JSON Pointer to the step, which the `path` of its issues starts with.
    pub pointer: String,
    pub kind: String,
    /// The names that it stores, and those that it binds for its body.
    pub variables: Vec<String>,
    pub name: Option<String>,
    /// A line of its content, with secrets masked.
    pub summary: Option<String>,
    /// Its container's index in `steps`.
    pub parent: Option<u32>,
    /// Which body of its container it is in, where there are several.
    pub branch: Option<String>,
    pub container: bool,
    /// The names of its bodies, where there are several.
    pub branches: Vec<String>,
}

/// An arrow, between indexes in `steps`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct OutlineEdge {
    pub from: u32,
    pub to: u32,
    pub kind: EdgeKind,
    pub label: Option<String>,
}

/// Why one step follows another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum EdgeKind {
    Dependency,
    Route,
    Error,
    Sequence,
}

impl Outline {
    pub(super) fn of(judged: &Judged) -> Self {
        let workflow = &judged.workflow;
        let input = |input: &crate::workflow::Input| OutlineInput {
            name: workflow.spell(input.binding.name).to_owned(),
            r#type: input.type_name.clone(),
            required: input.required,
        };
        let drawn = || workflow.steps().filter(|(_, step)| !step.is(Roles::HIDDEN));
        Self {
            format: Some(workflow.dialect.format),
            name: workflow.model.name.map(|name| shortened(workflow.node(name).spelling(), SUMMARY_CHARACTERS)),
            inputs: workflow.model.inputs.iter().map(input).collect(),
            outputs: workflow
                .scope(ScopeId::TOP)
                .returns
                .iter()
                .map(|one| workflow.spell(one.name).to_owned())
                .collect(),
            steps: drawn().map(|(id, step)| card(judged, id, step)).collect(),
            edges: drawn().flat_map(|(id, step)| edges_into(judged, id, step)).collect(),
        }
    }
}

fn card(Judged { workflow, .. }: &Judged, id: StepId, step: &Step) -> OutlineStep {
    let node = workflow.node(step.node);
    let line = |text: &str| Some(shortened(text, SUMMARY_CHARACTERS)).filter(|line| !line.is_empty());
    let written_kind =
        || node.get("type").or(node.get("kind")).and_then(|kind| line(kind.spelling())).unwrap_or_default();
    OutlineStep {
        id: workflow.id_of(id).unwrap_or_default().to_owned(),
        path: workflow.path_of(id),
        kind: line(workflow.kind_of(step)).unwrap_or_else(written_kind),
        pointer: node.pointer(),
        variables: step
            .bindings
            .iter()
            .filter(|one| matches!(one.space, Space::Variable | Space::Local) && one.node.is_some())
            .map(|one| workflow.spell(one.name).to_owned())
            .collect(),
        branches: step.bodies.iter().filter_map(|&body| workflow.scope(body).branch).map(str::to_owned).collect(),
        name: node.get("name").and_then(|name| line(name.as_str()?)),
        summary: step.content.and_then(|content| line(workflow.node(content).spelling())),
        parent: workflow.container(id).map(|container| container.0),
        branch: workflow.scope(step.scope).branch.map(str::to_owned),
        container: step.is(Roles::CONTAINER) || !step.bodies.is_empty(),
    }
}

fn edges_into(judged: &Judged, to: StepId, step: &Step) -> Vec<OutlineEdge> {
    let (workflow, wiring) = (&judged.workflow, &judged.analysis.wiring);
    let name = step.id.map(|id| id.name);
    let waits_for_itself = step.waits_for.iter().any(|one| wiring.find(step.scope, one.name) == Some(to));
    let edge = |from: StepId| {
        let source = workflow.step(from);
        let arms = source.arms().iter().filter(|arm| Some(arm.target.name) == name);
        let labels: Vec<_> =
            arms.map(|arm| arm.label.map_or("otherwise", |label| workflow.node(label).spelling())).collect();
        let kind = match source.handler() {
            Some(handler) if Some(handler.name) == name => EdgeKind::Error,
            _ if workflow.scope(step.scope).ordered => EdgeKind::Sequence,
            _ if labels.is_empty() => EdgeKind::Dependency,
            _ => EdgeKind::Route,
        };
        OutlineEdge {
            from: from.0,
            to: to.0,
            kind,
            label: (kind == EdgeKind::Route).then(|| shortened(&labels.join(", "), 40)),
        }
    };
    wiring.dependencies(to).iter().copied().chain(waits_for_itself.then_some(to)).map(edge).collect()
}
