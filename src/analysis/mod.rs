//! Facts derived once from a workflow: order, ancestry, which runs reach a step, and what each read finds.
//!
//! Nothing here enumerates paths or recurses along a user's edges. Where a bound is hit, the answer is "unknown".

mod ancestry;
mod choices;
mod cycles;
mod diagram;
mod directory;
mod groups;
mod resolve;
mod runs;
mod wiring;

pub use directory::{BindingId, Directory, Entry};
pub use resolve::{BrokenPath, Resolution, Verdict};
pub use wiring::Wiring;

use rustc_hash::FxHashMap;

use crate::schema::Type;
use crate::workflow::{Binding, Read, ScopeId, Source, StepId, Workflow};
use ancestry::Ancestry;
use runs::Runs;

#[derive(Clone, Debug)]
pub struct Analysis {
    pub wiring: Wiring,
    pub directory: Directory,
    ancestry: Ancestry,
    runs: Runs,
    resolutions: Vec<Resolution>,
    /// Where each step's resolutions start.
    first_resolution: Vec<u32>,
    /// The types that depend on reads.
    derived_types: FxHashMap<BindingId, Type>,
}

impl Analysis {
    pub fn of(workflow: &Workflow) -> Self {
        let wiring = Wiring::of(workflow);
        let mut analysis = Self {
            directory: Directory::of(workflow, &wiring),
            ancestry: Ancestry::of(&wiring),
            runs: Runs::of(workflow, &wiring),
            wiring,
            resolutions: Vec::with_capacity(workflow.model.steps.iter().map(|step| step.reads.len()).sum()),
            first_resolution: vec![0; workflow.model.steps.len()],
            derived_types: FxHashMap::default(),
        };
        analysis.resolve_scope(workflow, ScopeId::TOP);
        analysis
    }

    /// In running order, so that a type is known before it is read.
    fn resolve_scope(&mut self, workflow: &Workflow, scope: ScopeId) {
        for rank in self.wiring.ranks_of(scope) {
            let id = self.wiring.at_rank(rank);
            let step = workflow.step(id);
            self.first_resolution[id.index()] = self.resolutions.len() as u32;
            for read in &step.reads {
                self.resolutions.push(self.resolve(workflow, id, read));
            }
            for (index, binding) in step.bindings.iter().enumerate() {
                if !matches!(binding.source, Source::Known(_)) {
                    self.derived_types.insert(BindingId::of_step(id, index), self.type_from(id, &binding.source));
                }
            }
            step.bodies.iter().for_each(|&body| self.resolve_scope(workflow, body));
        }
    }

    pub fn reads<'a>(
        &'a self,
        workflow: &'a Workflow,
        step: StepId,
    ) -> impl Iterator<Item = (&'a Read, &'a Resolution)> + Clone {
        workflow.step(step).reads.iter().zip(&self.resolutions[self.first_resolution[step.index()] as usize..])
    }

    /// Those of every step, in no particular order.
    pub fn resolutions(&self) -> &[Resolution] {
        &self.resolutions
    }

    pub fn type_from(&self, step: StepId, source: &Source) -> Type {
        let read = |index: usize| &self.resolutions[self.first_resolution[step.index()] as usize + index].value;
        match source {
            Source::Known(known) => known.clone(),
            Source::ItemOf(index) => read(*index).items(),
        }
    }

    fn type_of(&self, id: BindingId, binding: &Binding) -> Type {
        match &binding.source {
            Source::Known(known) => known.clone(),
            _ => self.derived_types.get(&id).cloned().unwrap_or_default(),
        }
    }

    /// Whether `later` waits for `earlier`, at any distance. Both are of one scope.
    pub fn precedes(&self, earlier: StepId, later: StepId) -> bool {
        self.ancestry.precedes(&self.wiring, earlier, later)
    }

    pub fn can_both_succeed(&self, one: StepId, other: StepId) -> bool {
        self.runs.can_both_succeed(one, other)
    }
}
