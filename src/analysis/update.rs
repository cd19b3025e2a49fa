//! Keeps an analysis current through an edit. Each way gives exactly what analysing afresh would.

use std::ops::Range;

use super::runs::Runs;
use super::{Analysis, Directory, Resolution, Verdict, Wiring};
use crate::workflow::{StepId, Usage, Workflow};

impl Analysis {
    /// Makes room for the reads of steps that were lowered anew, or added at the end.
    pub fn forget_reads(&mut self, workflow: &Workflow, steps: Range<usize>) {
        let total = self.resolutions.len() as u32;
        self.first_resolution.resize(workflow.model.steps.len(), total);
        let [start, end] =
            [steps.start, steps.end].map(|step| self.first_resolution.get(step).copied().unwrap_or(total));
        let mut fresh = Vec::new();
        for step in steps.clone() {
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
        steps.for_each(|step| self.resolve_reads(workflow, StepId(step as u32), Usage::empty()));
    }

    /// After any change that leaves each step its id. `rebound` are the steps whose bindings are not what they were.
    pub fn rewire(&mut self, workflow: &Workflow, rebound: Range<usize>) {
        let before = std::mem::replace(&mut self.wiring, Wiring::of(workflow));
        if !rebound.is_empty() || before.order() != self.wiring.order() {
            self.directory = Directory::of(workflow, &self.wiring);
        }
        self.runs = Runs::of(workflow, &self.wiring);
        for resolution in self.resolutions.iter_mut().take_while(|_| !rebound.is_empty()) {
            let source = resolution.source.and_then(|source| source.step);
            resolution.is_declared &= source.is_none_or(|step| !rebound.contains(&step.index()));
        }
        self.resolve_all(workflow);
    }

    pub fn redo(&mut self, workflow: &Workflow) {
        // The largest part goes first, so that two of it are never in memory together.
        self.resolutions = Vec::new();
        *self = Self::of(workflow);
    }
}
