//! Edges: which may be made, and making them.

use std::collections::VecDeque;

use serde::Serialize;

use super::steps;
use crate::base::text::{capitalized, listed, quoted};
use crate::document::{Content, Patch};
use crate::edit::{EditError, StepRef};
use crate::engine::Judged;
use crate::formats::editing::{DEPENDENCIES_FIELD, add_to_list};
use crate::workflow::{Roles, StepId};

const IN_SEQUENCE: &str = "Blocks run in the order they are written; move one to change it.";

/// Whether one step may wait for another.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct ConnectVerdict {
    /// The edge is new, and is no fault in itself.
    pub ok: bool,
    /// Why not, in one plain sentence.
    pub reason: Option<String>,
}

pub(super) fn verdict(judged: &Judged, from: StepId, to: StepId) -> ConnectVerdict {
    let reason = refusal(judged, from, to, &ancestors(judged, from)).map(|reason| capitalized(&reason));
    ConnectVerdict { ok: reason.is_none(), reason }
}

pub(super) fn targets(judged: &Judged, from: StepId) -> Vec<StepId> {
    let (workflow, towards) = (&judged.workflow, ancestors(judged, from));
    let siblings = workflow.scope(workflow.step(from).scope).steps.iter().copied();
    siblings
        .filter(|&to| {
            towards[to.index()].is_none()
                && workflow.step(to).id.is_some()
                && !workflow.step(to).is(Roles::STARTS)
                && refusal(judged, from, to, &towards).is_none()
        })
        .collect()
}

/// For each step that `from` waits for: the next step on a shortest way to `from`. This is exact even with cycles.
fn ancestors(Judged { workflow, analysis, .. }: &Judged, from: StepId) -> Vec<Option<StepId>> {
    let mut towards = vec![None; workflow.model.steps.len()];
    let mut queue = VecDeque::from([from]);
    while let Some(step) = queue.pop_front() {
        for &earlier in analysis.wiring.dependencies(step) {
            if earlier != from && towards[earlier.index()].is_none() {
                towards[earlier.index()] = Some(step);
                queue.push_back(earlier);
            }
        }
    }
    towards
}

fn refusal(judged: &Judged, from: StepId, to: StepId, towards: &[Option<StepId>]) -> Option<String> {
    let (workflow, title) = (&judged.workflow, |step| judged.workflow.title(step));
    Some(match impossible(judged, from, to) {
        Some(reason) => reason,
        None if from == to => "A step cannot wait for itself.".to_owned(),
        None if judged.analysis.wiring.waits_for(to, from) => {
            format!("{} already waits for {}.", title(to), title(from))
        }
        None if workflow.step(from).is(Roles::ENDS) => {
            format!("{} is an output and ends the run, so nothing can come after it.", title(from))
        }
        None => {
            let way = std::iter::successors(Some(towards[to.index()]?), |step| towards[step.index()]);
            let between: Vec<_> = way.filter(|&step| step != from).filter_map(|step| workflow.id_of(step)).collect();
            let through =
                if between.is_empty() { String::new() } else { format!(", through {}", listed(between, "and")) };
            format!("That would make a cycle, since {} already waits for {}{through}.", title(from), title(to))
        }
    })
}

/// Why the edge cannot even be written down.
fn impossible(Judged { workflow, .. }: &Judged, from: StepId, to: StepId) -> Option<String> {
    let scope = workflow.step(to).scope;
    if workflow.scope(scope).ordered {
        return Some(IN_SEQUENCE.to_owned());
    }
    let crossing = |inner, outer| {
        workflow.container(inner).filter(|&container| workflow.outward(outer).skip(1).all(|around| around != container))
    };
    let container = crossing(to, from).or(crossing(from, to)).filter(|_| workflow.step(from).scope != scope)?;
    Some(format!("A connection cannot cross the edge of the body of {}.", workflow.title(container)))
}

/// An edge that is a fault, such as one that closes a cycle, is made too. The report then says so.
pub(super) fn connect(patch: &mut Patch, judged: &Judged, from: StepId, to: StepId) -> Result<(), EditError> {
    if let Some(reason) = impossible(judged, from, to) {
        return Err(EditError::new(reason));
    }
    let workflow = &judged.workflow;
    let (step, id) = (workflow.step(to), workflow.id_of(from).unwrap_or_default());
    if step.waits_for.iter().all(|named| workflow.spell(named.name) != id) {
        add_to_list(patch, workflow.node(step.node), DEPENDENCIES_FIELD, None, Content::Value(id.into()))?;
    }
    Ok(())
}

/// `from` need not exist, so that an edge to a step that is gone can be removed.
pub(super) fn disconnect(patch: &mut Patch, judged: &Judged, from: &StepRef, to: StepId) -> Result<(), EditError> {
    let (workflow, id) = (&judged.workflow, from.last_id());
    if workflow.scope(workflow.step(to).scope).ordered {
        return Err(EditError::new(IN_SEQUENCE));
    }
    let has_edge = steps::remove_edges(patch, workflow, to, |named| workflow.spell(named.name) == id);
    if !has_edge && workflow.steps().all(|(other, _)| workflow.id_of(other) != Some(id)) {
        return Err(EditError::new(format!("There is no step {}.", quoted(id))));
    }
    Ok(())
}

/// Whether `to` waits for `from`, or could without a fault.
pub(super) fn may_precede(Judged { workflow, analysis, .. }: &Judged, from: StepId, to: StepId) -> bool {
    from != to && !workflow.step(from).is(Roles::ENDS) && !analysis.precedes(to, from)
}
