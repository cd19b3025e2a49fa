//! Making and removing edges.

use crate::base::text::quoted;
use crate::document::Patch;
use crate::edit::{EditError, StepRef};
use crate::engine::Judged;
use crate::formats::common::editing::remove_links;
use crate::host::Side;
use crate::live::find::find_step;
use crate::rules::{PortIds, is_same_edge, unwritable};
use crate::workflow::{LinkId, StepId, proposed_edges};

/// An edge that is a fault, such as one that closes a cycle, is made too. The report then says so.
pub(super) fn connect(
    patch: &mut Patch,
    judged: &Judged,
    [from, to]: [StepId; 2],
    ports: PortIds,
) -> Result<(), EditError> {
    let (workflow, ports) = (&judged.workflow, judged.ports_of(ports));
    if let Some(reason) = unwritable(workflow, from, to) {
        return Err(EditError::new(reason));
    }
    let proposed = proposed_edges(&workflow.model, &workflow.nesting, [from, to], ports);
    match workflow
        .edges
        .entering(to)
        .iter()
        .any(|known| !known.is_lifted() && is_same_edge(workflow, known, &proposed[0], ports))
    {
        true => Ok(()),
        false => judged.reader.editor().connect(patch, workflow, [from, to], ports),
    }
}

/// One end need not exist, so that an edge to a step that is gone can be removed. A port that is not given is any.
pub(super) fn disconnect(
    patch: &mut Patch,
    judged: &Judged,
    ends: [&StepRef; 2],
    ports: PortIds,
) -> Result<(), EditError> {
    let (workflow, ports) = (&judged.workflow, judged.ports_of(ports));
    let [from, to] = ends.map(|end| find_step(judged, end));
    if let Some(&step) = to.as_ref().ok().filter(|&&to| workflow.body(workflow.scope_of(to)).ordered) {
        return Err(EditError::new(unwritable(workflow, step, step).unwrap_or_default()));
    }
    let is_at = |link: LinkId, (side, end): (Side, &StepRef), step: Option<StepId>, port: Option<&str>| {
        let written = workflow.link_at(link).end(side);
        let listed = step.and_then(|step| workflow.step(step).ports.as_deref());
        let id = written.port.map(|port| workflow.spell(port.name));
        let is_port = |port| {
            id == Some(port)
                || listed.is_some_and(|all| all.find(side, id).is_some_and(|at| all.find(side, Some(port)) == Some(at)))
        };
        written.step.is_none_or(|named| workflow.spell(named.name) == end.last_id()) && port.is_none_or(is_port)
    };
    let linked = to.iter().flat_map(|&to| workflow.edges.entering(to)).filter(|edge| !edge.is_lifted());
    let linked = linked.filter_map(|edge| Some((edge.origin?, Some(edge.from), Some(edge.to))));
    let loose = workflow.edges.loose.iter().filter(|loose| loose.to == to.as_ref().ok().copied());
    let cut = linked.chain(loose.map(|loose| (loose.link, loose.from, loose.to))).filter(|&(link, source, target)| {
        workflow.link_at(link).role.is_edge()
            && is_at(link, (Side::Out, ends[0]), source, ports[0])
            && is_at(link, (Side::In, ends[1]), target, ports[1])
    });
    let cut: Vec<_> = cut.map(|(link, ..)| link).collect();
    if cut.is_empty() {
        to?;
        let name = workflow.model.names.find(ends[0].last_id());
        if from.is_err() && name.is_none_or(|name| workflow.nesting.all_named(name).is_empty()) {
            return Err(EditError::new(format!("There is no step {}.", quoted(ends[0].last_id()))));
        }
    }
    cut.iter().for_each(|&link| judged.reader.editor().forget_edge(patch, workflow, link));
    remove_links(patch, workflow, cut);
    Ok(())
}

impl Judged {
    pub(in crate::live) fn ports_of<'h>(&self, handles: PortIds<'h>) -> PortIds<'h> {
        handles.map(|handle| handle.map(|handle| self.reader.editor().port_of(handle)))
    }
}
