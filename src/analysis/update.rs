//! Keeps an analysis current through an edit. Each way gives exactly what analysing afresh would.

use super::ancestry::Ancestry;
use super::runs::Runs;
use super::{Analysis, Directory};
use crate::workflow::{ScopeId, Space, Spaces, StepId, Usage, Workflow};

/// What a read of these finds can depend on steps far upstream.
const FAR_REACHING: Spaces = Spaces::of(&[Space::Variable, Space::Local, Space::LocalInput]);

/// Where a walk over the steps is, with respect to one that was rewired.
struct Rewired {
    step: StepId,
    is_passed: bool,
    runs_are_the_same: bool,
}

impl Analysis {
    /// For a step that has changed in nothing but what it reads.
    pub fn resolve_again(&mut self, workflow: &Workflow, id: StepId, old_count: usize) {
        let fresh: Vec<_> = workflow.step(id).reads.iter().map(|read| self.resolve(workflow, id, read)).collect();
        let first = self.first_resolution[id.index()];
        let (end, growth) = (first + old_count as u32, (fresh.len() as u32).wrapping_sub(old_count as u32));
        if self.resolutions.capacity() < self.resolutions.len() + fresh.len() {
            self.resolutions.reserve_exact(fresh.len() + self.resolutions.len() / 16);
        }
        self.resolutions.splice(first as usize..end as usize, fresh);
        if growth != 0 {
            self.first_resolution
                .iter_mut()
                .filter(|other| **other >= end)
                .for_each(|other| *other = other.wrapping_add(growth));
            self.first_resolution[id.index()] = first;
        }
    }

    pub fn redo(&mut self, workflow: &Workflow) {
        // The largest part goes first, so that two of it are never in memory together.
        self.resolutions = Vec::new();
        *self = Self::of(workflow);
    }

    /// For a step of a graph that has changed in nothing but what it waits for.
    pub fn rewire(&mut self, workflow: &Workflow, step: StepId) {
        let (same_order, same_adrift) = self.wiring.rewire(workflow, step);
        let is_settled = same_order && same_adrift;
        self.ancestry = Ancestry::of(&self.wiring);
        let runs_are_the_same = is_settled && self.runs.hold_after_rewiring(workflow, &self.wiring, step);
        if !same_order {
            self.directory = Directory::of(workflow, &self.wiring);
        }
        if !runs_are_the_same {
            self.runs = Runs::of(workflow, &self.wiring);
        }
        self.resolve_affected(workflow, ScopeId::TOP, &mut Rewired { step, is_passed: !is_settled, runs_are_the_same });
    }

    fn resolve_affected(&mut self, workflow: &Workflow, scope: ScopeId, rewired: &mut Rewired) {
        for rank in self.wiring.ranks_of(scope) {
            let id = self.wiring.at_rank(rank);
            let (step, first) = (workflow.step(id), self.first_resolution[id.index()] as usize);
            rewired.is_passed |= id == rewired.step;
            for (index, read) in step.reads.iter().enumerate() {
                let is_near = || {
                    !read.usage.contains(Usage::TOLERANT) && !self.directory.spaces_of(read.name).overlaps(FAR_REACHING)
                };
                let is_untouched = !rewired.is_passed || (rewired.runs_are_the_same && id != rewired.step && is_near());
                if !(is_untouched && self.resolutions[first + index].is_clean()) {
                    self.resolutions[first + index] = self.resolve(workflow, id, read);
                }
            }
            if !step.bodies.is_empty() {
                self.derive_types(workflow, id, false);
                step.bodies.iter().for_each(|&body| self.resolve_affected(workflow, body, rewired));
            }
        }
    }
}
