//! Order within the rounds of drawn loops: which steps are a loop's body, and what comes before and after them.

use rustc_hash::FxHashSet;

use super::Analysis;
use crate::host::Side;
use crate::workflow::{Marks, StepId, Workflow};

/// The loops, and the starts, that one question looks at.
const CANDIDATES: usize = 64;
const SEARCHED_STEPS: usize = 256;

impl Analysis {
    /// Whether the owner's ports for a loop's body lead to the step, and its other ports do not.
    pub(super) fn is_in_body_of(&self, workflow: &Workflow, step: StepId, owner: StepId) -> bool {
        let leading_there = self.wiring.leaving(workflow, owner).filter(|&(id, edge)| {
            edge.orders() && !self.wiring.leads_back(id) && (edge.to == step || self.wiring.precedes(edge.to, step))
        });
        let mut ports = leading_there.map(|(_, edge)| workflow.port(edge, Side::Out)).peekable();
        ports.peek().is_some() && ports.all(|port| port.is_some_and(|port| port.enters_body))
    }

    /// Whether `later` follows a loop in whose body `earlier` is, be there an edge between them or not.
    pub(super) fn follows_body_with(&self, workflow: &Workflow, earlier: StepId, later: StepId) -> bool {
        let heads = &self.wiring.loop_heads;
        let before = &heads[..heads.partition_point(|&head| self.wiring.rank_of(head) < self.wiring.rank_of(earlier))];
        before.iter().rev().take(CANDIDATES).any(|&head| {
            self.wiring.precedes(head, later)
                && self.is_in_body_of(workflow, earlier, head)
                && !self.is_in_body_of(workflow, later, head)
        })
    }

    /// Whether every way from a start to `step` passes `gate`. Where that would take long to tell, it does not.
    pub(super) fn is_behind(&self, workflow: &Workflow, step: StepId, gate: StepId) -> bool {
        let (mut open, mut seen) = (vec![step], FxHashSet::from_iter([gate]));
        while let Some(next) = open.pop() {
            if !seen.insert(next) || self.never_starts(next) {
                continue;
            }
            if self.wiring.dependencies(next).is_empty() || seen.len() > SEARCHED_STEPS {
                return false;
            }
            let edges =
                workflow.edges.entering(next).iter().filter(|edge| edge.orders() && !edge.marks.contains(Marks::STALE));
            open.extend(edges.map(|edge| edge.from).take(SEARCHED_STEPS));
        }
        true
    }

    /// Whether nothing orders two steps of one scope, within one round of one run.
    pub fn may_overlap(&self, workflow: &Workflow, one: StepId, other: StepId) -> bool {
        let wiring = &self.wiring;
        let is_before = |earlier, later| {
            wiring.precedes(earlier, later)
                || (!wiring.are_in_one_loop(one, other) && wiring.leads_to(earlier, later))
                || self.follows_body_with(workflow, earlier, later)
        };
        // Several starts are usually triggers, each with runs of its own.
        let starts = workflow.starts(workflow.scope_of(one));
        let starts_both =
            |&start: &StepId| [one, other].into_iter().all(|step| start == step || wiring.precedes(start, step));
        !is_before(one, other)
            && !is_before(other, one)
            && (starts.len() < 2 || starts.iter().take(CANDIDATES).any(starts_both))
    }
}
