//! Where a file holds its workflows: at its top, under `workflow` as a template does, or in a list.

use super::{connections, node};
use crate::document::Node;
use crate::formats::common::drawn::{missing, text_at};
use crate::formats::lowering::{Lowering, empty_workflow};
use crate::formats::reader::{Confidence, SAMPLED_STEPS};
use crate::workflow::{
    Body, Cycles, EarlierRounds, Fault, Finding, Flaw, Home, IdleSteps, Ids, Kind, LooseEnds, Paths, Roles, Semantics,
    Step, Traits,
};

static WORKFLOW: Kind = Kind::new("workflow", Roles::CONTAINER);
/// How often a template service wraps a workflow.
const WRAPPERS: usize = 2;

#[derive(Clone, Copy)]
pub enum Layout<'d> {
    One(Node<'d>),
    Several(Node<'d>),
}

impl<'d> Layout<'d> {
    pub fn of(root: Node<'d>) -> Self {
        // The API gives a page of workflows under `data`, and the editor's own requests a single one.
        let top = root.get("data").filter(|_| root.get("nodes").is_none()).unwrap_or(root);
        match top.items().len() {
            0 => Self::One(unwrapped(top)),
            1 => Self::One(unwrapped(top.item(0).unwrap_or(top))),
            _ => Self::Several(top),
        }
    }

    /// The workflow that a node lies in.
    pub fn around(self, node: Node<'d>) -> Node<'d> {
        match self {
            Self::One(workflow) => workflow,
            Self::Several(list) => {
                let is_item = |around: &Node| around.parent().is_some_and(|parent| parent.id == list.id);
                [node].into_iter().chain(node.ancestors()).find(is_item).map_or(list, unwrapped)
            }
        }
    }
}

fn unwrapped(outer: Node<'_>) -> Node<'_> {
    let mut levels = std::iter::successors(Some(outer), |level| level.get("workflow")).take(WRAPPERS + 1);
    levels.find(|level| level.get("connections").is_some()).unwrap_or(outer)
}

pub fn confidence(root: Node) -> Confidence {
    let first = match Layout::of(root) {
        Layout::One(workflow) => workflow,
        Layout::Several(list) => unwrapped(list.item(0).unwrap_or(list)),
    };
    let Some(nodes) = first.get("nodes").filter(|nodes| nodes.is_list()) else { return Confidence::No };
    let is_typical = |node: Node| {
        node.get("typeVersion").is_some() || node.get("type").is_some_and(|kind| kind.spelling().contains("n8n-nodes-"))
    };
    match first.get("connections") {
        connections if nodes.items().take(if connections.is_some() { SAMPLED_STEPS } else { 1 }).any(is_typical) => {
            Confidence::Certain
        }
        // Other editors have such a mapping too.
        Some(connections) if connections.is_map() => Confidence::Likely,
        _ => Confidence::No,
    }
}

pub fn lower_header(lowering: &mut Lowering, root: Node) {
    let (layout, header) = (Layout::of(root), &mut lowering.header);
    header.semantics = Semantics {
        ids: if let Layout::One(_) = layout { Ids::Global } else { Ids::PerScope },
        cycles: Cycles::Allow,
        earlier_rounds: EarlierRounds::Fail,
        loose_ends: LooseEnds::OfSource,
        paths: Paths::JavaScript,
        idle_steps: IdleSteps::Parked,
        expects_start: true,
        starts_exclude: true,
        refuses_never_set: true,
        refuses_edges_into_starts: false,
        stale_edges: Flaw::InvalidConnection,
        ..Semantics::default()
    };
    if let Layout::One(workflow) = layout {
        header.name = text_at(workflow, "name").map(|name| name.id);
        check_frame(workflow, &mut header.faults);
    }
}

fn check_frame(workflow: Node, faults: &mut Vec<Fault>) {
    match workflow.get("nodes").filter(|nodes| nodes.is_list()) {
        Some(nodes) => faults.extend(nodes.has_no_members().then(|| empty_workflow(nodes))),
        None => faults.push(missing(workflow, "the workflow", "nodes")),
    }
    match workflow.get("connections") {
        // PHP writes an empty mapping as an empty list.
        Some(connections) if connections.is_map() || connections.has_no_members() => {}
        Some(other) if !other.is_null() => {
            let finding = Finding::new(
                other.site(),
                format!("the connections must be listed by the name of their source, and are {}.", other.describe()),
            );
            faults.push(Fault {
                flaw: Flaw::InvalidField,
                finding: finding.about("connections").suggest(connections::ADVICE),
            });
        }
        _ => faults.push(missing(workflow, "the workflow", "connections")),
    }
}

/// One of several, as a step that holds its nodes.
pub fn lower_workflow(lowering: &mut Lowering, item: Node) -> usize {
    let (workflow, mut step) = (unwrapped(item), Step::new(item.id, Home::Top));
    [step.id, step.label] = ["id", "name"].map(|key| text_at(workflow, key).map(|text| lowering.named(text)));
    (step.kind, step.traits) = (&WORKFLOW, Traits::WRAPS_WORKFLOW);
    check_frame(workflow, &mut step.faults);
    for unit in workflow.get("connections").map_or(Vec::new(), connections::units) {
        let connection = connections::lower(lowering, unit, workflow);
        step.links.extend(connection.link);
        step.faults.extend(connection.faults);
    }
    let place = lowering.add_step(step);
    lowering.add_body(place, Body::default(), workflow.get("nodes").filter(|nodes| nodes.is_list()), node::lower);
    place
}
