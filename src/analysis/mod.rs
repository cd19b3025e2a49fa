//! Facts derived once from a workflow: order, ancestry, which runs reach a step, and what each read finds.
//!
//! Nothing here enumerates paths or recurses along a user's edges. Where a bound is hit, the answer is "unknown".

mod ancestry;
mod choices;
mod diagram;
mod directory;
mod fates;
mod fittings;
mod incoming;
mod knots;
mod needs;
mod order;
mod resolution;
mod resolve;
mod rounds;
mod runs;
mod search;
mod update;
mod ways_back;
mod wiring;

pub use directory::{BindingId, Directory, Entry};
pub use fittings::{Misfit, misfit_of};
pub use resolution::{BrokenPath, Resolution, Verdict};
pub use wiring::{Standing, Wiring};

use rustc_hash::FxHashMap;

use crate::schema::Type;
use crate::workflow::{Binding, IdleSteps, Read, ScopeId, Source, Step, StepId, Traits, Usage, Workflow};
use runs::Runs;

#[derive(Clone, Debug)]
pub struct Analysis {
    pub wiring: Wiring,
    pub directory: Directory,
    runs: Runs,
    /// Step by step.
    resolutions: Vec<Resolution>,
    /// Where each step's resolutions start.
    first_resolution: Vec<u32>,
    /// By step: it has no body, and no type that depends on its reads.
    are_simple: Vec<bool>,
    /// By step: its reads were resolved in the last update, so their types may have changed.
    are_revised: Vec<bool>,
    /// The types that depend on reads.
    derived_types: FxHashMap<BindingId, Type>,
}

fn is_simple(step: &Step) -> bool {
    step.bodies.is_empty() && step.has_fixed_types()
}

impl Analysis {
    pub fn of(workflow: &Workflow) -> Self {
        let wiring = Wiring::of(workflow);
        let steps = &workflow.model.steps;
        let mut analysis = Self {
            directory: Directory::of(workflow, &wiring),
            runs: Runs::of(workflow, &wiring),
            wiring,
            are_simple: Vec::with_capacity(steps.len()),
            are_revised: vec![true; steps.len()],
            resolutions: Vec::with_capacity(2 * steps.len()),
            first_resolution: Vec::with_capacity(steps.len()),
            derived_types: FxHashMap::default(),
        };
        for step in steps {
            analysis.are_simple.push(is_simple(step));
            analysis.first_resolution.push(analysis.resolutions.len() as u32);
            analysis.resolutions.extend(step.reads.iter().map(|read| Resolution::of(read, Verdict::Unknown)));
        }
        analysis.resolve_all(workflow);
        analysis
    }

    /// In running order, so that a type is known before it is read.
    fn resolve_all(&mut self, workflow: &Workflow) {
        self.derived_types.clear();
        let mut parts = Vec::new();
        self.resolve_scope(workflow, ScopeId::TOP, &mut parts);
        parts.into_iter().for_each(|part| self.resolve_reads(workflow, part, Usage::empty()));
    }

    fn resolve_scope(&mut self, workflow: &Workflow, scope: ScopeId, parts: &mut Vec<StepId>) {
        for rank in self.wiring.ranks_of(scope) {
            let id = self.wiring.at_rank(rank);
            if self.wiring.has(id, Standing::PART) {
                self.are_revised[id.index()] = true;
                parts.push(id);
                continue;
            }
            let is_revised =
                self.is_revised(id) || !self.resolutions_of(id).iter().all(|one| self.still_holds(id, one));
            if !is_revised && self.are_simple[id.index()] {
                continue;
            }
            let step = workflow.step(id);
            let is_revised = is_revised || step.bindings.iter().any(|binding| binding.source.depends_on_other_steps());
            self.are_revised[id.index()] = is_revised;
            if is_revised {
                self.resolve_reads(workflow, id, Usage::empty());
            }
            if !self.are_simple[id.index()] {
                self.derive_types(workflow, id, false);
            }
            if !step.bodies.is_empty() {
                workflow.bodies(id).for_each(|body| self.resolve_scope(workflow, body, parts));
                self.derive_types(workflow, id, true);
            }
            if is_revised && step.reads.last().is_some_and(|read| read.usage.contains(Usage::AFTERWARDS)) {
                self.resolve_reads(workflow, id, Usage::AFTERWARDS);
            }
        }
    }

    /// If not, its reads and their types are what they were before the last edit.
    #[inline]
    pub fn is_revised(&self, step: StepId) -> bool {
        self.are_revised[step.index()]
    }

    /// Those of the step's reads that have this usage.
    #[inline]
    fn resolve_reads(&mut self, workflow: &Workflow, id: StepId, usage: Usage) {
        let places = self.first_resolution[id.index()] as usize..;
        for (place, read) in places.zip(&workflow.step(id).reads).filter(|(_, read)| read.usage.contains(usage)) {
            self.resolutions[place] = self.resolve_after(workflow, id, read, Some(&self.resolutions[place]));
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

    #[inline]
    pub fn resolutions_of(&self, step: StepId) -> &[Resolution] {
        let end = self.first_resolution.get(step.index() + 1).map_or(self.resolutions.len(), |&end| end as usize);
        &self.resolutions[self.first_resolution[step.index()] as usize..end]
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
                let last = workflow.bodies(step).find_map(|body| workflow.scope(body).steps.last());
                last.map_or(Type::LIST, |&last| Type::list_of(read(last, *index)))
            }
            Source::List(items) => Type::list_of(Type::union(items.iter().map(part))),
            Source::Incoming => self.incoming_type(workflow, step),
            Source::Derived(derivation, parts) => derivation.0(&parts.iter().map(part).collect::<Vec<_>>()),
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

    pub fn never_starts(&self, step: StepId) -> bool {
        self.runs.starting(step) == diagram::RunSet::NEVER
    }

    /// No run reaches it, and the engine asks nothing of such a step but that it loads.
    #[inline]
    pub fn is_parked(&self, workflow: &Workflow, step: StepId) -> bool {
        let is_idle = |step: StepId| self.never_starts(step) || workflow.step(step).has(Traits::SWITCHED_OFF);
        let has_idle_owners = || self.owners_of(workflow, step).is_some_and(|owners| owners.into_iter().all(is_idle));
        self.wiring.has(step, Standing::UNNEEDED)
            || workflow.semantics().idle_steps == IdleSteps::Parked
                && (is_idle(step) || (self.wiring.has(step, Standing::PART) && has_idle_owners()))
    }

    /// Whether `step` succeeds in every run that starts `other`.
    pub fn always_runs_with(&self, step: StepId, other: StepId) -> bool {
        self.runs.question(|| self.runs.left_unset(self.runs.starting(other), step, false)) == diagram::RunSet::NEVER
    }

    pub fn exclude_each_other(&self, one: StepId, other: StepId) -> bool {
        self.runs.exclude_each_other(one, other)
    }

    /// `None` past the budget.
    pub fn can_both_succeed(&self, one: StepId, other: StepId) -> Option<bool> {
        self.runs.can_both_succeed(one, other)
    }
}
