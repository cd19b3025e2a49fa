//! Adding, removing and moving steps.

use serde_json::Value;

use super::LiveWorkflow;
use super::draft::{self, Draft};
use super::find::find_step;
use crate::check::Judged;
use crate::document::Node;
use crate::edit::{EditError, Place, StepRef};
use crate::formats::editing;
use crate::text::quoted;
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

/// The list of a scope's steps, which is made if it is absent.
fn steps_of<'d>(draft: &'d mut Draft, workflow: &Workflow, scope: ScopeId) -> Result<&'d mut Vec<Value>, EditError> {
    let scope = workflow.scope(scope);
    let holder = scope.owner.map_or(workflow.document.root(), |owner| workflow.node(workflow.step(owner).node));
    let unwritten = if scope.owner.is_some() { editing::body_field(scope.branch) } else { editing::STEPS_FIELD };
    draft::list(draft.at(holder)?, scope.node.map_or(unwritten, |list| workflow.node(list).key().spelling()))
}

fn insert(steps: &mut Vec<Value>, index: Option<u32>, step: Value) -> Result<(), EditError> {
    let index = Some(index.map_or(steps.len(), |index| index as usize)).filter(|&index| index <= steps.len());
    steps.insert(index.ok_or_else(|| EditError::new(format!("There are only {} steps there.", steps.len())))?, step);
    Ok(())
}

pub(super) fn add(judged: &Judged, step: &Value, place: &Place) -> Result<Draft, EditError> {
    let (workflow, scope) = (&judged.workflow, scope_at(judged, place)?);
    refuse_taken_id(judged, scope, step["id"].as_str().unwrap_or_default().trim(), None)?;
    let mut draft = Draft::of(workflow.document.root());
    insert(steps_of(&mut draft, workflow, scope)?, place.index, step.clone())?;
    Ok(draft)
}

pub(super) fn remove(judged: &Judged, id: StepId) -> Result<Draft, EditError> {
    let mut draft = unwired(judged, id)?;
    draft.remove(judged.workflow.node(judged.workflow.step(id).node))?;
    Ok(draft)
}

/// The document without the step's edges, and without the step among what its scope returns.
fn unwired(Judged { workflow, .. }: &Judged, id: StepId) -> Result<Draft, EditError> {
    let (step, mut draft) = (workflow.step(id), Draft::of(workflow.document.root()));
    let (scope, is_it) =
        (workflow.scope(step.scope), |named: &Named| step.id.is_some_and(|own| own.name == named.name));
    for &sibling in &scope.steps {
        let waits_for = &workflow.step(sibling).waits_for;
        let cut: Vec<_> = waits_for
            .iter()
            .filter(|named| sibling == id || is_it(named))
            .map(|named| workflow.node(named.node))
            .collect();
        remove_entries(&mut draft, &cut, cut.len() == waits_for.len())?;
    }
    let returned: Vec<_> =
        scope.returns.iter().filter(|named| is_it(named)).map(|named| workflow.node(named.node)).collect();
    remove_entries(&mut draft, &returned, false).map(|()| draft)
}

/// Removes entries of one list, or the field itself.
pub(super) fn remove_entries(draft: &mut Draft, entries: &[Node], whole_field: bool) -> Result<(), EditError> {
    match entries.first().and_then(|first| first.parent()).filter(|list| list.is_list() && whole_field) {
        Some(list) => draft.remove(list).map(drop),
        None => entries.iter().rev().try_for_each(|&entry| draft.remove(entry).map(drop)),
    }
}

impl LiveWorkflow {
    /// The edges go first, so that the step then moves with its text as it is, comments and all.
    pub(super) fn move_step(&mut self, step: &StepRef, place: &Place) -> Result<(), EditError> {
        let judged = self.judged()?;
        let (workflow, id, scope) = (&judged.workflow, find_step(judged, step)?, scope_at(judged, place)?);
        if workflow.scope(scope).owner.is_some_and(|owner| workflow.outward(owner).any(|around| around == id)) {
            return Err(EditError::new("A step cannot be moved into itself."));
        }
        refuse_taken_id(judged, scope, workflow.id_of(id).unwrap_or_default(), Some(id))?;
        if scope != workflow.step(id).scope {
            let draft = unwired(judged, id)?;
            self.write(draft.node, &draft.value)?;
        }
        let workflow = &self.judged()?.workflow;
        let (from, node) = (workflow.step(id).scope, workflow.node(workflow.step(id).node));
        let mut draft = Draft::of(workflow.document.root());
        // Whichever list lies deeper changes first, since the way to it may lead through the other.
        let depth = |scope: ScopeId| workflow.scope(scope).owner.map_or(0, |owner| workflow.outward(owner).count());
        if depth(scope) > depth(from) {
            insert(steps_of(&mut draft, workflow, scope)?, place.index, node.to_value())?;
            draft.remove(node)?;
        } else {
            let moved = draft.remove(node)?;
            insert(steps_of(&mut draft, workflow, scope)?, place.index, moved)?;
        }
        self.write(draft.node, &draft.value)
    }
}
