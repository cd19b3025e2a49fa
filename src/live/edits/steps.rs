//! Adding, removing and moving steps.

use rustc_hash::FxHashSet;
use serde_json::Value;

use crate::base::limits;
use crate::base::text::quoted;
use crate::document::Patch;
use crate::edit::{EditError, Place};
use crate::engine::Judged;
use crate::formats::Spot;
use crate::formats::common::editing::{links_at, remove_links, unreturn};
use crate::live::find::find_step;
use crate::workflow::{ScopeId, StepId, Workflow};

pub(super) fn refuse_taken_id(
    workflow: &Workflow,
    scope: ScopeId,
    id: &str,
    own: Option<StepId>,
) -> Result<(), EditError> {
    match workflow.model.names.find(id).and_then(|name| workflow.find(scope, name)) {
        Some(other) if Some(other) != own => Err(EditError::new(format!("There is already a step {}.", quoted(id)))),
        _ => Ok(()),
    }
}

fn spot_at(judged: &Judged, place: &Place) -> Result<Spot, EditError> {
    let (workflow, index) = (&judged.workflow, place.index.map(|index| index as usize));
    let Some(parent) = place.parent.as_ref().map(|parent| find_step(judged, parent)).transpose()? else {
        return Ok(Spot { scope: ScopeId::TOP, index });
    };
    let is_wanted = |&body: &ScopeId| place.branch.is_none() || workflow.body(body).branch == place.branch.as_deref();
    let scope = workflow.bodies(parent).find(is_wanted);
    Ok(Spot {
        scope: scope.ok_or_else(|| EditError::new(format!("{} has no such body.", workflow.title(parent))))?,
        index,
    })
}

pub(super) fn add(patch: &mut Patch, judged: &Judged, step: &Value, place: &Place) -> Result<(), EditError> {
    let (spot, editor) = (spot_at(judged, place)?, judged.reader.editor());
    refuse_taken_id(&judged.workflow, spot.scope, step[editor.id_field()].as_str().unwrap_or_default().trim(), None)?;
    editor.add(patch, &judged.workflow, step, spot)
}

/// With the steps that name it as their parent, and the edges of them all.
pub(super) fn remove(patch: &mut Patch, Judged { workflow, reader, .. }: &Judged, id: StepId) {
    let parent = |&step: &StepId| workflow.find(ScopeId::TOP, workflow.step(step).home.parent()?.name);
    let goes =
        |&step: &StepId| std::iter::successors(Some(step), parent).take(limits::PARENTS + 1).any(|around| around == id);
    let gone: FxHashSet<_> = workflow.steps_and_notes().map(|(step, _)| step).filter(goes).collect();
    let mut links = links_at(workflow, &gone);
    links.retain(|link| link.holder.is_none_or(|holder| !gone.contains(&holder)));
    for &link in &links {
        let target =
            workflow.link_at(link).to.step.and_then(|named| workflow.find(workflow.scope_of_link(link), named.name));
        if target.is_some_and(|target| !gone.contains(&target)) {
            reader.editor().forget_edge(patch, workflow, link);
        }
    }
    remove_links(patch, workflow, links);
    unreturn(patch, workflow, id);
    gone.iter().for_each(|&step| patch.remove(workflow.node(workflow.step(step).node)));
}

pub(super) fn place(patch: &mut Patch, judged: &Judged, id: StepId, position: [f64; 2]) -> Result<(), EditError> {
    judged.reader.editor().footprint().ok_or_else(|| EditError::new("The files of this format hold no positions."))?;
    crate::formats::common::positions::place(patch, &judged.workflow, id, position)
}

pub(super) fn relocate(patch: &mut Patch, judged: &Judged, id: StepId, place: &Place) -> Result<(), EditError> {
    let (workflow, spot) = (&judged.workflow, spot_at(judged, place)?);
    if workflow.scope(spot.scope).owner.is_some_and(|owner| workflow.outward(owner).any(|around| around == id)) {
        return Err(EditError::new("A step cannot be moved into itself."));
    }
    refuse_taken_id(workflow, spot.scope, workflow.id_of(id).unwrap_or_default(), Some(id))?;
    judged.reader.editor().relocate(patch, workflow, id, spot)
}
