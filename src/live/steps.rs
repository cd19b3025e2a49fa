//! Adding, removing and moving steps.

use serde_json::Value;

use super::find::find_step;
use crate::base::text::quoted;
use crate::document::{Content, Patch};
use crate::edit::{EditError, Place};
use crate::engine::Judged;
use crate::formats::editing;
use crate::workflow::{Named, ScopeId, StepId, Workflow};

pub(super) fn refuse_taken_id(judged: &Judged, scope: ScopeId, id: &str, own: Option<StepId>) -> Result<(), EditError> {
    let Judged { workflow, analysis, .. } = judged;
    if workflow.dialect.is_drawn {
        return super::canvas::refuse_taken_id(judged, id, own);
    }
    let scope = if workflow.dialect.global_ids { ScopeId::TOP } else { scope };
    match workflow.model.names.find(id).and_then(|name| analysis.wiring.find(scope, name)) {
        Some(other) if Some(other) != own => Err(EditError::new(format!("There is already a step {}.", quoted(id)))),
        _ => Ok(()),
    }
}

fn scope_at(judged: &Judged, place: &Place) -> Result<ScopeId, EditError> {
    let Some(parent) = &place.parent else { return Ok(ScopeId::TOP) };
    let (workflow, parent) = (&judged.workflow, find_step(judged, parent)?);
    let is_wanted = |&body: &ScopeId| place.branch.is_none() || workflow.scope(body).branch == place.branch.as_deref();
    let body = workflow.step(parent).bodies.iter().copied().find(is_wanted);
    body.ok_or_else(|| EditError::new(format!("{} has no such body.", workflow.title(parent))))
}

/// `leaving` is how many of the scope's steps the patch takes away. The list of steps is made if it is absent.
fn insert(
    patch: &mut Patch,
    workflow: &Workflow,
    scope: ScopeId,
    (index, leaving): (Option<u32>, usize),
    step: Content,
) -> Result<(), EditError> {
    let scope = workflow.scope(scope);
    let holder = scope.owner.map_or(workflow.document.root(), |owner| workflow.node(workflow.step(owner).node));
    let unwritten = if scope.owner.is_some() { editing::body_field(scope.branch) } else { editing::STEPS_FIELD };
    let key = scope.node.map_or(unwritten, |list| workflow.node(list).key().spelling());
    let (index, count) = (index.map(|index| index as usize), holder.get(key).map_or(0, |list| list.items().len()));
    if index.is_some_and(|index| index + leaving > count) {
        return Err(EditError::new(format!("There are only {} steps there.", count.saturating_sub(leaving))));
    }
    Ok(editing::add_to_list(patch, holder, key, index, step)?)
}

pub(super) fn add(patch: &mut Patch, judged: &Judged, step: &Value, place: &Place) -> Result<(), EditError> {
    let scope = scope_at(judged, place)?;
    refuse_taken_id(judged, scope, step["id"].as_str().unwrap_or_default().trim(), None)?;
    insert(patch, &judged.workflow, scope, (place.index, 0), Content::Value(step.clone()))
}

pub(super) fn remove(patch: &mut Patch, Judged { workflow, .. }: &Judged, id: StepId) {
    unwire(patch, workflow, id);
    patch.remove(workflow.node(workflow.step(id).node));
}

pub(super) fn relocate(patch: &mut Patch, judged: &Judged, id: StepId, place: &Place) -> Result<(), EditError> {
    let (workflow, scope) = (&judged.workflow, scope_at(judged, place)?);
    if workflow.scope(scope).owner.is_some_and(|owner| workflow.outward(owner).any(|around| around == id)) {
        return Err(EditError::new("A step cannot be moved into itself."));
    }
    refuse_taken_id(judged, scope, workflow.id_of(id).unwrap_or_default(), Some(id))?;
    let (node, stays_in_scope) = (workflow.node(workflow.step(id).node), scope == workflow.step(id).scope);
    let last = node.parent().map_or(0, |list| list.items().len().saturating_sub(1));
    if !stays_in_scope {
        unwire(patch, workflow, id);
    } else if place.index.map_or(last, |index| index as usize) == node.index() {
        return Ok(());
    }
    patch.remove(node);
    insert(patch, workflow, scope, (place.index, usize::from(stays_in_scope)), Content::Node(node.id))
}

/// Removes the step's edges, and takes it out of what its scope returns.
fn unwire(patch: &mut Patch, workflow: &Workflow, id: StepId) {
    let (step, scope) = (workflow.step(id), workflow.scope(workflow.step(id).scope));
    let is_it = |named: &Named| step.id.is_some_and(|own| own.name == named.name);
    for &sibling in &scope.steps {
        remove_edges(patch, workflow, sibling, |named| sibling == id || is_it(named));
    }
    scope.returns.iter().filter(|named| is_it(named)).for_each(|named| patch.remove(workflow.node(named.node)));
}

/// With the last of a step's edges goes their field. Says whether there were any to remove.
pub(super) fn remove_edges(
    patch: &mut Patch,
    workflow: &Workflow,
    step: StepId,
    is_cut: impl Fn(&Named) -> bool,
) -> bool {
    let waits_for = &workflow.step(step).waits_for;
    let cut: Vec<_> = waits_for.iter().filter(|named| is_cut(named)).map(|named| workflow.node(named.node)).collect();
    match cut.first().and_then(|first| first.parent()).filter(|list| list.items().len() == cut.len()) {
        Some(list) => patch.remove(list),
        None => cut.iter().for_each(|&entry| patch.remove(entry)),
    }
    !cut.is_empty()
}
