//! What a file says of its own picture: positions, handles and notes.

use serde::Serialize;

use crate::base::text::secrets::mask;
use crate::engine::Judged;
use crate::formats::common::positions::position_of;
use crate::host::{Port, Side};
use crate::workflow::{Edge, StepId, Workflow};

const NOTE_CHARACTERS: usize = 2_000;

/// How a workflow is drawn in its own editor. Its lists follow those of the outline.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Drawing {
    /// The width and height that a node usually takes there, with the gap to the next.
    pub footprint: [u16; 2],
    /// One for each step.
    pub cards: Vec<DrawnCard>,
    /// For each edge, the handles of its source and its target. It stands for one edge of the file with each pair.
    pub handles: Vec<Vec<[Option<String>; 2]>>,
    /// They are no steps.
    pub notes: Vec<DrawnNote>,
}

/// A step's place and its handles. On a side that lists none, it takes any edge.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct DrawnCard {
    /// Within its container.
    pub position: Option<[f64; 2]>,
    pub inputs: Vec<DrawnHandle>,
    pub outputs: Vec<DrawnHandle>,
}

/// Where an edge meets a step.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct DrawnHandle {
    pub id: String,
    /// Empty for a step's only way in or out.
    pub label: String,
    /// An edge here makes one step a part of another.
    pub part: bool,
    /// It has no edge and seldom needs one, so that a canvas may leave it out.
    pub minor: bool,
}

/// A comment on the canvas.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct DrawnNote {
    pub text: String,
    pub position: [f64; 2],
    pub size: [f64; 2],
}

impl Drawing {
    /// `edges` holds those of each arrow.
    pub(super) fn of(judged: &Judged, order: &[StepId], edges: &[Vec<&Edge>]) -> Option<Self> {
        let (workflow, footprint) = (&judged.workflow, judged.reader.editor().footprint()?);
        let card = |&id: &StepId| DrawnCard {
            position: position_of(workflow, id),
            inputs: handles(judged, id, Side::In),
            outputs: handles(judged, id, Side::Out),
        };
        let ends = |edge: &&Edge| [Side::Out, Side::In].map(|side| handle_of(workflow, edge, side).map(str::to_owned));
        Some(Self {
            footprint,
            cards: order.iter().map(card).collect(),
            handles: edges.iter().map(|alike| alike.iter().map(ends).collect()).collect(),
            notes: workflow.nesting.notes.iter().filter_map(|&id| note(judged, id, footprint)).collect(),
        })
    }
}

fn handle_of<'w>(workflow: &'w Workflow, edge: &Edge, side: Side) -> Option<&'w str> {
    let (step, port) = edge.end(side);
    let listed = || Some(workflow.step(step).ports.as_ref()?.on(side).names.at(port? as usize));
    listed().or_else(|| Some(workflow.spell(workflow.link_at(edge.origin?).end(side).port?.name)))
}

fn handles(Judged { workflow, analysis, .. }: &Judged, id: StepId, side: Side) -> Vec<DrawnHandle> {
    let Some(ports) = &workflow.step(id).ports else { return Vec::new() };
    let all = workflow.edges.entering(id).iter().chain(analysis.wiring.leaving(workflow, id).map(|(_, edge)| edge));
    let wired: rustc_hash::FxHashSet<_> = all.map(|edge| edge.end(side)).collect();
    let is_seldom =
        |port: &Port| port.is_minor || port.is_false_branch || (port.attaches && side == Side::In && !port.is_required);
    let is_minor = |place: u32, port: &Port| is_seldom(port) && !wired.contains(&(id, Some(place)));
    let listed = || (0..).zip(ports.on(side).items());
    let is_choice = listed().filter(|&(place, port)| !port.attaches && !is_minor(place, port)).nth(1).is_some();
    let handle = |(place, port): (u32, &Port)| {
        let is_named = is_choice || port.attaches || (side == Side::In && port.label.is_some());
        DrawnHandle {
            id: ports.on(side).names.at(place as usize).to_owned(),
            label: if is_named { mask(ports.label(side, place)).into_owned() } else { String::new() },
            part: port.attaches,
            minor: is_minor(place, port),
        }
    };
    listed().map(handle).collect()
}

fn note(Judged { workflow, reader, .. }: &Judged, id: StepId, footprint: [u16; 2]) -> Option<DrawnNote> {
    let node = workflow.node(workflow.step(id).node);
    let (text, holders) = (reader.editor().note_text(node), [reader.editor().note_fields(), "", "/measured", "/style"]);
    let find = |key: &str| {
        holders.iter().find_map(|holder| node.follow(holder)?.get(key).filter(|value| !value.spelling().is_empty()))
    };
    let length = |key, usual: u16| {
        find(key)
            .and_then(|value| value.spelling().parse().ok())
            .filter(|length: &f64| length.is_finite())
            .unwrap_or(usual.into())
    };
    Some(DrawnNote {
        text: mask(&text).chars().take(NOTE_CHARACTERS).collect(),
        position: position_of(workflow, id)?,
        size: [length("width", footprint[0]), length("height", footprint[1])],
    })
}
