//! Facts derived once from a workflow: order, ancestry, which runs reach a step, and what each read finds.
//!
//! Nothing here enumerates paths or recurses along a user's edges. Where a bound is hit, the answer is "unknown".

mod ancestry;
mod choices;
mod cycles;
mod diagram;
mod directory;
mod groups;
mod resolution;
mod resolve;
mod runs;
mod update;
mod wiring;

pub use directory::{BindingId, Directory, Entry};
pub use resolution::{BrokenPath, Resolution, Verdict};
pub use wiring::Wiring;

use rustc_hash::FxHashMap;

use crate::schema::Type;
use crate::workflow::{Binding, Read, ScopeId, Source, StepId, Usage, Workflow};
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
            let (step, first) = (workflow.step(id), self.resolutions.len());
            self.first_resolution[id.index()] = first as u32;
            for read in &step.reads {
                self.resolutions.push(self.resolve(workflow, id, read));
            }
            self.derive_types(workflow, id, false);
            if !step.bodies.is_empty() {
                step.bodies.iter().for_each(|&body| self.resolve_scope(workflow, body));
                self.derive_types(workflow, id, true);
            }
            if let Some(last) = step.reads.last().filter(|read| read.usage.contains(Usage::AFTERWARDS)) {
                self.resolutions[first + step.reads.len() - 1] = self.resolve(workflow, id, last);
            }
        }
    }

    fn derive_types(&mut self, workflow: &Workflow, id: StepId, after_bodies: bool) {
        for (index, Binding { source, .. }) in workflow.step(id).bindings.iter().enumerate() {
            if !matches!(source, Source::Known(_)) && matches!(source, Source::Collected(_)) == after_bodies {
                self.derived_types.insert(BindingId::of_step(id, index), self.type_from(workflow, id, source));
            }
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

    pub fn type_from(&self, workflow: &Workflow, step: StepId, source: &Source) -> Type {
        // Once a step has passed an answer on, it is text like any other.
        let read = |step: StepId, index: usize| match &self.resolutions
            [self.first_resolution[step.index()] as usize + index]
            .value
        {
            Type::Prose => Type::TEXT,
            other => other.clone(),
        };
        let part = |source| self.type_from(workflow, step, source);
        match source {
            Source::Known(known) => known.clone(),
            Source::Read(index) => read(step, *index),
            Source::ItemOf(index) => read(step, *index).items(),
            Source::Collected(index) => {
                let last = workflow.step(step).bodies.iter().find_map(|&body| workflow.scope(body).steps.last());
                last.map_or(Type::LIST, |&last| Type::list_of(read(last, *index)))
            }
            Source::List(items) => Type::list_of(Type::union(items.iter().map(part))),
            Source::Record(fields) => {
                Type::record(fields.iter().map(|(name, field)| (name.clone(), part(field))).collect())
            }
        }
    }

    pub fn type_of(&self, id: BindingId, binding: &Binding) -> Type {
        match &binding.source {
            Source::Known(known) => known.clone(),
            _ => self.derived_types.get(&id).cloned().unwrap_or_default(),
        }
    }

    /// Whether `later` waits for `earlier`, at any distance. Both are of one scope.
    pub fn precedes(&self, earlier: StepId, later: StepId) -> bool {
        self.ancestry.precedes(&self.wiring, earlier, later)
    }

    pub fn never_starts(&self, step: StepId) -> bool {
        self.runs.starting(step) == diagram::RunSet::NEVER
    }

    /// `None` past the budget.
    pub fn can_both_succeed(&self, one: StepId, other: StepId) -> Option<bool> {
        self.runs.can_both_succeed(one, other)
    }
}
