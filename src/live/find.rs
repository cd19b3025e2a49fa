//! The step that a caller names.

use crate::base::text::quoted;
use crate::edit::{EditError, StepRef};
use crate::engine::Judged;
use crate::workflow::{Ids, ScopeId, StepId, Workflow};

pub(super) fn find_step(Judged { workflow, .. }: &Judged, step: &StepRef) -> Result<StepId, EditError> {
    let (id, path) = (step.last_id(), if let StepRef::Path(path) = step { Some(path) } else { None });
    // Fixes name their steps by path, and there may be thousands of them, in as many scopes.
    let by_path = path.filter(|_| workflow.nesting.duplicates.is_empty() && workflow.semantics().ids == Ids::PerScope);
    if let Some(step) = by_path.and_then(|path| follow(workflow, path)) {
        return Ok(step);
    }
    let named = workflow.model.names.find(id).map_or(Vec::new(), |name| workflow.nesting.all_named(name));
    let mut found = named.into_iter().filter(|&step| path.is_none_or(|path| workflow.path_of(step) == *path));
    match (found.next(), found.next()) {
        (Some(step), None) => Ok(step),
        (None, _) => Err(EditError::new(format!("There is no step {}.", quoted(id)))),
        (Some(first), Some(second)) if workflow.path_of(first) == workflow.path_of(second) => Err(EditError::new(
            format!("Two steps beside each other are called {}; rename one in the text.", quoted(id)),
        )),
        _ => Err(EditError::new(format!("Several steps are called {}; name one by its path.", quoted(id)))),
    }
}

fn follow(workflow: &Workflow, path: &[String]) -> Option<StepId> {
    let find = |scope: ScopeId, id: &str| workflow.find(scope, workflow.model.names.find(id)?);
    let (first, inner) = path.split_first()?;
    inner
        .iter()
        .try_fold(find(ScopeId::TOP, first)?, |outer, id| workflow.bodies(outer).find_map(|body| find(body, id)))
}
