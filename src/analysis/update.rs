//! Keeps an analysis current through an edit. Each way gives exactly what analysing afresh would.

use std::ops::Range;

use super::resolution::Footing;
use super::runs::Runs;
use super::{Analysis, Directory, Resolution, Standing, Verdict, Wiring, is_simple};
use crate::workflow::{StepId, Usage, Workflow};

impl Analysis {
    /// Makes room for the reads of steps that were lowered anew, or added at the end.
    pub fn forget_reads(&mut self, workflow: &Workflow, steps: Range<usize>) {
        let total = self.resolutions.len() as u32;
        self.first_resolution.resize(workflow.model.steps.len(), total);
        let [start, end] =
            [steps.start, steps.end].map(|step| self.first_resolution.get(step).copied().unwrap_or(total));
        let mut fresh = Vec::new();
        self.are_simple.resize(workflow.model.steps.len(), false);
        self.are_revised.clear();
        self.are_revised.resize(workflow.model.steps.len(), false);
        self.are_revised[steps.clone()].fill(true);
        for step in steps.clone() {
            self.are_simple[step] = is_simple(&workflow.model.steps[step]);
            self.first_resolution[step] = start + fresh.len() as u32;
            fresh.extend(workflow.model.steps[step].reads.iter().map(|read| Resolution::of(read, Verdict::Unknown)));
        }
        let growth = (fresh.len() as u32).wrapping_sub(end - start);
        if self.resolutions.capacity() < self.resolutions.len() + fresh.len() {
            self.resolutions.reserve_exact(fresh.len() + self.resolutions.len() / 16);
        }
        self.resolutions.splice(start as usize..end as usize, fresh);
        if growth != 0 {
            self.first_resolution[steps.end..].iter_mut().for_each(|later| *later = later.wrapping_add(growth));
        }
    }

    /// For steps that have changed in nothing but what they read.
    pub fn resolve_again(&mut self, workflow: &Workflow, steps: Range<usize>) {
        for step in steps.map(|step| StepId(step as u32)) {
            if !workflow.outward(step).skip(1).any(|around| self.leaves_body_unresolved(around)) {
                self.resolve_reads(workflow, step, Usage::empty());
            }
        }
    }

    /// After any change that leaves each step its id. `rebound` are the steps whose bindings are not what they were.
    pub fn rewire(&mut self, workflow: &Workflow, rebound: Range<usize>) {
        let before = std::mem::replace(&mut self.wiring, Wiring::of(workflow));
        // What was found in such a body earlier must go.
        if workflow.nesting.scopes.iter().filter_map(|scope| scope.owner).any(|one| self.leaves_body_unresolved(one)) {
            return self.redo(workflow);
        }
        if !rebound.is_empty() || before.order() != self.wiring.order() {
            self.directory = Directory::of(workflow, &self.wiring);
        }
        self.runs = Runs::of(workflow, &self.wiring);
        if !rebound.is_empty() {
            self.doubt_what_may_be_rebound(workflow, rebound);
        }
        self.resolve_all(workflow);
    }

    /// An attached part is resolved by itself, without the steps inside it.
    fn leaves_body_unresolved(&self, container: StepId) -> bool {
        self.wiring.has(container, Standing::PART)
    }

    fn doubt_what_may_be_rebound(&mut self, workflow: &Workflow, rebound: Range<usize>) {
        // A new name may then be what another spelling means.
        let are_names_loose = workflow.semantics().folds_names || self.directory.has_dotted_names(workflow);
        let is_shared = |name| self.directory.everywhere(name).len() > 1;
        let mut bindings = workflow.model.steps[rebound.clone()].iter().flat_map(|step| &step.bindings);
        let may_shadow = bindings.any(|binding| is_shared(binding.name));
        for resolution in &mut self.resolutions {
            let source = resolution.source.and_then(|source| source.step);
            resolution.is_declared &= source.is_none_or(|step| !rebound.contains(&step.index()));
            let is_doubtful = match resolution.footing {
                Footing::Enclosed => may_shadow,
                _ => !resolution.is_declared || self.directory.everywhere(resolution.uses.0).len() != 1,
            };
            if are_names_loose || is_doubtful {
                resolution.footing = Footing::Intricate;
            }
        }
    }

    /// Whether resolving the read again would give the same.
    #[inline]
    pub(super) fn still_holds(&self, reader: StepId, resolution: &Resolution) -> bool {
        let source = resolution.source.and_then(|source| source.step);
        let (is_direct, is_needed, writer) = match (resolution.footing, source) {
            (Footing::Stored { is_direct, is_needed }, Some(writer)) => (is_direct, is_needed, writer),
            (Footing::Enclosed, Some(container)) => return !self.is_revised(container),
            (footing, _) => return footing == Footing::Given,
        };
        let is_before = match is_direct {
            true => self.wiring.waits_for(reader, writer),
            false => self.wiring.rank_of(writer) < self.wiring.rank_of(reader) && self.wiring.precedes(writer, reader),
        };
        is_before && (!is_needed || self.always_runs_with(writer, reader))
    }

    pub fn redo(&mut self, workflow: &Workflow) {
        // The largest part goes first, so that two of it are never in memory together.
        self.resolutions = Vec::new();
        *self = Self::of(workflow);
    }
}
