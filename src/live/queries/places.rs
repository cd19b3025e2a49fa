//! What stands at a place in the text, for an editor that knows only lines and columns.

use crate::analysis::BindingId;
use crate::document::{Node, Span};
use crate::edit::{StepRef, Symbol};
use crate::engine::Judged;
use crate::live::Cursor;
use crate::workflow::{Space, StepId, Workflow};

/// A name at a place in the text.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sighting {
    /// What it names.
    pub symbol: Symbol,
    /// One sentence on it.
    pub description: String,
}

/// A scalar, the step that it lies in, and a byte offset in its value.
struct Place<'w> {
    node: Node<'w>,
    step: Option<StepId>,
    at: usize,
}

fn place_at(workflow: &Workflow, offset: usize) -> Option<Place<'_>> {
    let holds = |node: &Node| (node.span().start as usize..=node.span().end as usize).contains(&offset);
    let inner = |outer: &Node<'_>| {
        outer.items().chain(outer.pairs().flat_map(|(key, value)| [key, value])).rfind(holds).map(|node| node.id)
    };
    let mut node = workflow.document.root();
    while let Some(next) = inner(&node) {
        node = workflow.node(next);
    }
    if node.is_list() || node.is_map() {
        return None;
    }
    let step =
        node.ancestors().find_map(|around| workflow.steps().find(|(_, step)| step.node == around.id)).map(|(id, _)| id);
    // Quotes, escapes and folded lines make the value differ from its text.
    let ends: Vec<usize> = node.spelling().char_indices().map(|(at, letter)| at + letter.len_utf8()).collect();
    let is_before =
        |&end: &usize| workflow.document.locate_all(&[node.words(Span::new(0, end))])[0].end as usize <= offset;
    let at = ends[..ends.partition_point(is_before)].last().copied().unwrap_or(0);
    Some(Place { node, step, at })
}

pub(in crate::live) fn cursor_at(Judged { workflow, .. }: &Judged, offset: usize) -> Option<Cursor> {
    let Place { node, step, at } = place_at(workflow, offset).filter(|place| !place.node.is_key())?;
    let holder = step.map_or(0, |step| workflow.node(workflow.step(step).node).pointer().len());
    Some(Cursor {
        step: step.map(|step| StepRef::Path(workflow.path_of(step))),
        field: node.pointer().get(holder + 1..)?.to_owned(),
        offset: Some(node.spelling()[..at].encode_utf16().count() as u32),
        text: None,
    })
}

pub(in crate::live) fn sighting_at(Judged { workflow, analysis, .. }: &Judged, offset: usize) -> Option<Sighting> {
    let Place { node, step, at } = place_at(workflow, offset)?;
    let mut reads = step.into_iter().flat_map(|step| analysis.reads(workflow, step));
    let read = reads
        .find(|(read, _)| read.node == node.id && (read.whole.start as usize..=read.whole.end as usize).contains(&at));
    if let Some((read, found)) = read {
        let source = found.source?;
        if found.naming.is_member && at <= read.word.end as usize {
            return source.step.map(|owner| of_step(workflow, owner));
        }
        let mut sighting = of_binding(workflow, source)?;
        if !found.value.kinds().is_all() {
            sighting.description += &format!(" What is read here is {}.", found.value.describe());
        }
        return Some(sighting);
    }
    let mut ends = workflow.links().flat_map(|(id, link)| [link.from.step, link.to.step].map(|end| (id, end)));
    let linked = ends
        .find_map(|(id, end)| workflow.find(workflow.scope_of_link(id), end.filter(|end| end.node == node.id)?.name));
    let own = step.filter(|&step| workflow.step(step).id.is_some_and(|id| id.node == node.id));
    linked.or(own).map(|step| of_step(workflow, step)).or_else(|| {
        let mut entries = analysis.directory.everywhere(workflow.model.names.find(node.spelling())?).iter();
        of_binding(workflow, entries.find(|entry| entry.binding.get(workflow).node == Some(node.id))?.binding)
    })
}

fn of_step(workflow: &Workflow, step: StepId) -> Sighting {
    let kind = crate::base::text::quoted(workflow.kind_of(workflow.step(step)));
    let description = crate::base::text::capitalized(&format!("{}, of the kind {kind}.", workflow.title(step)));
    Sighting { symbol: Symbol::Step { step: StepRef::Path(workflow.path_of(step)) }, description }
}

fn of_binding(workflow: &Workflow, id: BindingId) -> Option<Sighting> {
    let binding = id.get(workflow);
    let name = workflow.spell(binding.name).to_owned();
    let (noun, symbol) = match binding.space {
        Space::Result | Space::Failure | Space::Carried => return Some(of_step(workflow, id.step?)),
        Space::Input => ("An input", Symbol::Input { input: name }),
        Space::Variable | Space::RunningTotal | Space::Setting => {
            ("A variable", Symbol::Variable { variable: name, of: None })
        }
        Space::Local | Space::LocalInput => {
            ("A variable", Symbol::Variable { variable: name, of: Some(StepRef::Path(workflow.path_of(id.step?))) })
        }
        Space::Answer | Space::Global => return None,
    };
    let owner = id.step.map_or("the workflow".to_owned(), |step| workflow.title(step));
    Some(Sighting { symbol, description: format!("{noun} of {owner}.") })
}
