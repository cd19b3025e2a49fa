//! The step that a caller names.

use crate::base::text::quoted;
use crate::edit::{EditError, StepRef};
use crate::engine::Judged;
use crate::workflow::{ScopeId, StepId};

pub(super) fn find_step(Judged { workflow, analysis, .. }: &Judged, step: &StepRef) -> Result<StepId, EditError> {
    let (id, path) = (step.last_id(), if let StepRef::Path(path) = step { Some(path) } else { None });
    // Fixes name their steps by path, and there may be thousands of them.
    let in_scopes = |scopes: &[ScopeId], id: &str| {
        let name = workflow.model.names.find(id)?;
        scopes.iter().find_map(|&scope| analysis.wiring.find(scope, name))
    };
    let looked_up = path.filter(|_| analysis.wiring.duplicates.is_empty()).and_then(|path| {
        let top = in_scopes(&[ScopeId::TOP], path.first()?);
        let found = path[1..].iter().try_fold(top?, |outer, id| in_scopes(&workflow.step(outer).bodies, id));
        found.filter(|&step| workflow.path_of(step) == *path)
    });
    if let Some(step) = looked_up {
        return Ok(step);
    }
    let name = workflow.model.names.find(id);
    let named =
        workflow.steps().filter(|(_, step)| step.id.is_some_and(|id| Some(id.name) == name)).map(|(step, _)| step);
    let mut found = named.filter(|&step| path.is_none_or(|path| workflow.path_of(step) == *path));
    match (found.next(), found.next()) {
        (Some(step), None) => Ok(step),
        (None, _) => Err(EditError::new(format!("There is no step {}.", quoted(id)))),
        (Some(first), Some(second)) if workflow.path_of(first) == workflow.path_of(second) => Err(EditError::new(
            format!("Two steps beside each other are called {}; rename one in the text.", quoted(id)),
        )),
        _ => Err(EditError::new(format!("Several steps are called {}; name one by its path.", quoted(id)))),
    }
}
