//! A workflow as boxes and arrows, so that a canvas need not know its format.

use serde::Serialize;

use super::drawing::Drawing;
use crate::base::text::shortened;
use crate::engine::Judged;
use crate::formats::Format;
use crate::formats::common::plan;
use crate::host::{Side, When};
use crate::workflow::{Edge, EdgeId, PlanInput, Roles, ScopeId, Space, StepId, Workflow};

const SUMMARY_CHARACTERS: usize = 140;
const LABEL_CHARACTERS: usize = 40;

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
    /// For a format whose files hold their own picture.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub drawing: Option<Drawing>,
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
    /// A JSON Pointer to its whole declaration.
    pub pointer: String,
    /// A JSON Pointer to the mapping of its fields, or to the bare word that is its type.
    pub fields: String,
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
    /// The source is a part of the target.
    Attachment,
    /// It closes a loop.
    Back,
}

impl Outline {
    pub(in crate::live) fn of(judged: &Judged) -> Self {
        let workflow = &judged.workflow;
        let declared: rustc_hash::FxHashMap<_, _> =
            workflow.inputs().map(|(_, input)| (workflow.spell(input.binding.name), input)).collect();
        let input = |PlanInput { name, r#type, required, .. }| {
            let written = &declared[name.as_str()];
            let (whole, named) = (workflow.node(written.node), written.binding.node.map(|name| workflow.node(name)));
            let fields = named.and_then(|name| if name.is_key() { Some(name) } else { name.parent() }).unwrap_or(whole);
            OutlineInput { name, r#type, required, pointer: whole.pointer(), fields: fields.pointer() }
        };
        let (mut order, mut places) = (Vec::new(), vec![0; workflow.model.steps.len()]);
        let top = workflow.scope(ScopeId::TOP).steps.iter().rev().copied();
        let mut open: Vec<_> = top.filter(|&id| !workflow.step(id).is(Roles::HIDDEN)).collect();
        while let Some(id) = open.pop() {
            places[id.index()] = order.len() as u32;
            order.push(id);
            let inner: Vec<_> = workflow.bodies(id).flat_map(|body| &workflow.scope(body).steps).collect();
            open.extend(inner.into_iter().rev());
        }
        let (edges, behind): (Vec<_>, Vec<_>) = order.iter().flat_map(|&id| arrows_into(judged, id, &places)).unzip();
        Self {
            drawing: Drawing::of(judged, &order, &behind),
            format: Some(judged.format),
            name: workflow.header().name.map(|name| shortened(workflow.node(name).spelling(), SUMMARY_CHARACTERS)),
            inputs: plan::inputs(workflow).into_iter().map(input).collect(),
            outputs: workflow.header().top.listed().iter().map(|one| workflow.spell(one.name).to_owned()).collect(),
            steps: order.iter().map(|&id| card(workflow, id, &places)).collect(),
            edges,
        }
    }
}

fn card(workflow: &Workflow, id: StepId, places: &[u32]) -> OutlineStep {
    let step = workflow.step(id);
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
        branches: step.bodies.iter().filter_map(|body| body.branch).map(str::to_owned).collect(),
        name: step
            .label
            .map(|label| workflow.node(label.node))
            .or(node.get("name"))
            .and_then(|name| line(name.as_str()?)),
        summary: step.content.and_then(|content| line(workflow.node(content).spelling())),
        parent: workflow.container(id).map(|container| places[container.index()]),
        branch: workflow.body(workflow.scope_of(id)).branch.map(str::to_owned),
        container: step.is(Roles::CONTAINER) || !step.bodies.is_empty(),
    }
}

/// One for each source, with the edges that come from it.
fn arrows_into<'j>(
    Judged { workflow, analysis, .. }: &'j Judged,
    to: StepId,
    places: &[u32],
) -> Vec<(OutlineEdge, Vec<&'j Edge>)> {
    let edges: Vec<_> = workflow.edges.numbered(to).filter(|(_, edge)| !edge.is_lifted()).collect();
    let label = |edge: &Edge| match (edge.when, workflow.step(edge.from).router()) {
        (When::Choice(arm), Some(router)) => {
            Some(router.arms[arm as usize].label.map_or("otherwise", |label| workflow.node(label).spelling()))
        }
        (When::Choice(_), None) => {
            let listed = workflow
                .step(edge.from)
                .ports
                .as_ref()
                .zip(edge.from_port)
                .map(|(ports, port)| ports.label(Side::Out, port));
            let written =
                edge.origin.and_then(|link| workflow.link_at(link).from.port).map(|port| workflow.spell(port.name));
            Some(listed.or(written).unwrap_or("otherwise"))
        }
        _ => {
            workflow.port(edge, Side::Out).and_then(|port| port.label.as_deref()).filter(|_| edge.when != When::Always)
        }
    };
    let arrow = |edges: &[(EdgeId, &'j Edge)]| {
        let (labels, (id, first)) = (edges.iter().filter_map(|(_, edge)| label(edge)).collect::<Vec<_>>(), edges[0]);
        let kind = match first.origin {
            None => EdgeKind::Sequence,
            _ if first.kind == crate::workflow::EdgeKind::Attach => EdgeKind::Attachment,
            _ if analysis.wiring.leads_back(id) => EdgeKind::Back,
            _ if edges.iter().any(|(_, edge)| edge.when == When::Failure) => EdgeKind::Error,
            _ if labels.is_empty() => EdgeKind::Dependency,
            _ => EdgeKind::Route,
        };
        let label =
            (!labels.is_empty() && kind != EdgeKind::Error).then(|| shortened(&labels.join(", "), LABEL_CHARACTERS));
        let arrow = OutlineEdge { from: places[first.from.index()], to: places[to.index()], kind, label };
        (arrow, edges.iter().map(|&(_, edge)| edge).collect())
    };
    edges.chunk_by(|(_, one), (_, other)| one.from == other.from).map(arrow).collect()
}
