//! Questions about the runs in which steps start and succeed.

use std::cell::RefCell;

use super::Wiring;
use super::choices::Choices;
use super::diagram::RunSet;
use super::fates::{Fate, Fates};
use crate::workflow::{Name, StepId, Workflow};

#[derive(Clone, Debug)]
pub(super) struct Runs {
    choices: RefCell<Choices>,
    steps: Vec<Fate>,
}

impl Runs {
    pub fn of(workflow: &Workflow, wiring: &Wiring) -> Self {
        let (choices, steps) = Fates::of(workflow, wiring);
        Self { choices: RefCell::new(choices), steps }
    }

    pub fn starting(&self, step: StepId) -> RunSet {
        self.steps[step.index()].starts
    }

    /// Those of `runs` in which the writer stores nothing.
    #[inline]
    pub fn left_unset(&self, runs: RunSet, writer: StepId, on_failure: bool) -> RunSet {
        let fate = &self.steps[writer.index()];
        let diagram = &mut self.choices.borrow_mut().diagram;
        let left = diagram.without(runs, if on_failure { fate.fails } else { fate.succeeds });
        if left != RunSet::NEVER && diagram.is_question_too_long() { RunSet::TOO_LARGE } else { left }
    }

    /// No set of runs that is made in here may be kept.
    #[inline]
    pub fn question<T>(&self, ask: impl FnOnce() -> T) -> T {
        let mark = self.choices.borrow_mut().diagram.begin_question();
        let answer = ask();
        self.choices.borrow_mut().diagram.end_question(mark);
        answer
    }

    pub fn is_possible(&self, runs: RunSet, input: Option<Name>) -> Option<bool> {
        if runs == RunSet::NEVER { Some(false) } else { self.choices.borrow().is_possible(runs, input) }
    }

    /// Each can run, and never both.
    pub fn exclude_each_other(&self, one: StepId, other: StepId) -> bool {
        let [one, other] = [one, other].map(|step| self.steps[step.index()].starts);
        let both = self.question(|| self.choices.borrow_mut().diagram.and(one, other));
        both == RunSet::NEVER && one != RunSet::NEVER && other != RunSet::NEVER
    }

    pub fn can_both_succeed(&self, one: StepId, other: StepId) -> Option<bool> {
        let [one, other] = [one, other].map(|step| self.steps[step.index()].succeeds);
        self.question(|| {
            let both = self.choices.borrow_mut().diagram.and(one, other);
            self.is_possible(both, None)
        })
    }
}
