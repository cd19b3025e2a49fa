//! The steps that an engine does not build, since nothing asks for them.

use super::{Standing, Wiring};
use crate::workflow::{Needed, ScopeId, StepId, Traits, Workflow};

pub(super) fn unneeded(workflow: &Workflow, wiring: &Wiring) -> Vec<StepId> {
    let all = workflow.steps().map(|(id, _)| id);
    match workflow.semantics().needed {
        Needed::Always => Vec::new(),
        Needed::IfWired => all.filter(|&id| !wiring.has(id, Standing::TOUCHED)).collect(),
        Needed::ForEnds => {
            let mut open: Vec<_> = all.clone().filter(|&id| wiring.is_end(workflow, id)).collect();
            let mut is_needed = vec![open.is_empty(); workflow.model.steps.len()];
            while let Some(step) = open.pop() {
                if !std::mem::replace(&mut is_needed[step.index()], true) {
                    open.extend(wiring.dependencies(step));
                }
            }
            all.filter(|id| !is_needed[id.index()]).collect()
        }
    }
}

impl Wiring {
    pub fn is_end(&self, workflow: &Workflow, step: StepId) -> bool {
        workflow.step(step).has(Traits::MAY_END)
            && (self.has(step, Standing::FED) || workflow.scope(ScopeId::TOP).steps.len() == 1)
            && self.leaving(workflow, step).next().is_none()
    }
}
