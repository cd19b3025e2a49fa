//! In which runs each step starts, and in which it succeeds.
//!
//! A failure with no handler stops everything downstream, so no reader ever meets one, and it is left out.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::Wiring;
use super::choices::Choices;
use super::diagram::{Diagram, RunSet};
use crate::workflow::{Atom, Entered, Name, Router, ScopeId, Step, StepId, Test, Traits, Workflow};

#[derive(Clone, Debug)]
pub(super) struct Runs {
    choices: RefCell<Choices>,
    steps: Vec<Fate>,
}

#[derive(Clone, Copy, Debug)]
struct Fate {
    starts: RunSet,
    succeeds: RunSet,
    fails: RunSet,
    /// A router that names the step ran, and chose another.
    passed_over: RunSet,
    handler: Option<StepId>,
}

impl Runs {
    pub fn of(workflow: &Workflow, wiring: &Wiring) -> Self {
        let (unknown, never) = (RunSet::UNKNOWN, RunSet::NEVER);
        let fate = Fate { starts: unknown, succeeds: unknown, fails: never, passed_over: never, handler: None };
        let mut walk = Walk {
            workflow,
            wiring,
            choices: Choices::new(),
            steps: vec![fate; wiring.order().len()],
            routed: FxHashMap::default(),
        };
        walk.scope(ScopeId::TOP, RunSet::ALWAYS);
        Self { choices: RefCell::new(walk.choices), steps: walk.steps }
    }

    /// Whether the step starts in the same runs now that it waits for others. Then so does every step.
    pub fn hold_after_rewiring(&mut self, workflow: &Workflow, wiring: &Wiring, id: StepId) -> bool {
        let entered = workflow.container(id).map_or(RunSet::ALWAYS, |container| self.starting(container));
        let (choices, steps) = (self.choices.replace(Choices::new()), std::mem::take(&mut self.steps));
        let mut walk = Walk { workflow, wiring, choices, steps, routed: FxHashMap::default() };
        let starts = walk.starts(id, workflow.step(id), entered);
        *self = Self { choices: RefCell::new(walk.choices), steps: walk.steps };
        starts == self.starting(id) && !starts.is_open()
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

    pub fn can_both_succeed(&self, one: StepId, other: StepId) -> Option<bool> {
        let [one, other] = [one, other].map(|step| self.steps[step.index()].succeeds);
        self.question(|| {
            let both = self.choices.borrow_mut().diagram.and(one, other);
            self.is_possible(both, None)
        })
    }
}

struct Walk<'a> {
    workflow: &'a Workflow,
    wiring: &'a Wiring,
    choices: Choices,
    steps: Vec<Fate>,
    /// Where edges are drawn: the runs in which a router takes its edge to a step.
    routed: FxHashMap<(StepId, StepId), RunSet>,
}

impl Walk<'_> {
    fn scope(&mut self, scope: ScopeId, entered: RunSet) {
        for id in self.wiring.ranks_of(scope).map(|rank| self.wiring.at_rank(rank)) {
            let step = self.workflow.step(id);
            let starts = self.starts(id, step, entered);
            let (succeeds, fails) = match step.handler() {
                Some(_) => self.choices.split(starts, id, &[]),
                None if step.is_damaged() => (starts, RunSet::UNKNOWN),
                None => (starts, RunSet::NEVER),
            };
            let handler = step.handler().map(|handler| self.wiring.find(scope, handler.name));
            // With a handler that does not exist, it is open who was meant to run after a failure.
            let (starts, succeeds) =
                if handler == Some(None) { (RunSet::UNKNOWN, RunSet::UNKNOWN) } else { (starts, succeeds) };
            self.steps[id.index()] =
                Fate { starts, succeeds, fails, handler: handler.flatten(), ..self.steps[id.index()] };
            if let Some(router) = step.router() {
                self.route(id, step, router);
            }
            let mut rest = starts;
            for &body in &step.bodies {
                let entered;
                (entered, rest) = match self.workflow.scope(body).entered {
                    Entered::Always => (starts, rest),
                    Entered::Sometimes => self.choices.split(rest, id, &[]),
                    Entered::Otherwise => (rest, RunSet::NEVER),
                };
                self.scope(body, entered);
            }
        }
    }

    fn starts(&mut self, id: StepId, step: &Step, entered: RunSet) -> RunSet {
        if self.wiring.is_adrift(id) {
            return RunSet::UNKNOWN;
        }
        if self.workflow.dialect.is_drawn {
            return self.starts_by_edges(id, step, entered);
        }
        let dependencies = self.wiring.dependencies(id);
        let diagram = &mut self.choices.diagram;
        let mut fed = if dependencies.is_empty() { entered } else { RunSet::NEVER };
        let mut skipped = self.steps[id.index()].passed_over;
        let (mut not_needed, mut needed) = (RunSet::NEVER, RunSet::NEVER);
        for dependency in dependencies.iter().map(|dependency| &self.steps[dependency.index()]) {
            fed = diagram.or(fed, dependency.starts);
            match dependency.handler {
                Some(handler) if handler == id => {
                    not_needed = diagram.or(not_needed, dependency.succeeds);
                    needed = diagram.or(needed, dependency.fails);
                }
                Some(_) => skipped = diagram.or(skipped, dependency.fails),
                None => {}
            }
        }
        let idle_handler = diagram.without(not_needed, needed);
        let starts = [skipped, idle_handler].into_iter().fold(fed, |runs, skipped| diagram.without(runs, skipped));
        let allowed = match step.guard() {
            _ if step.is_disabled() => RunSet::NEVER,
            Some(guard) => self.choices.holding(&guard.test, id),
            None => return starts,
        };
        self.choices.diagram.and(starts, allowed)
    }

    #[inline(never)]
    fn starts_by_edges(&mut self, id: StepId, step: &Step, entered: RunSet) -> RunSet {
        let mut runs = None;
        for &source in self.wiring.dependencies(id) {
            let taken = self.routed.get(&(source, id)).copied().unwrap_or(self.steps[source.index()].starts);
            let join = if step.traits.contains(Traits::JOINS_ALL) { Diagram::and } else { Diagram::or };
            runs = Some(runs.map_or(taken, |runs| join(&mut self.choices.diagram, runs, taken)));
        }
        runs.unwrap_or(if step.traits.contains(Traits::STRANDED) { RunSet::NEVER } else { entered })
    }

    fn route(&mut self, id: StepId, step: &Step, router: &Router) {
        let targets: Vec<_> = router.arms.iter().map(|arm| self.wiring.find(step.scope, arm.target.name)).collect();
        if step.is_damaged() || targets.contains(&None) {
            self.steps[id.index()].starts = RunSet::UNKNOWN;
            targets.into_iter().flatten().for_each(|target| self.steps[target.index()].passed_over = RunSet::UNKNOWN);
            return;
        }
        let tests = || router.arms.iter().filter_map(|arm| arm.test.as_ref());
        let atoms: Vec<_> = tests().flat_map(Test::atoms).collect();
        let may_pass = router.may_pass && {
            let uncovered = self.choices.holding(&Test::Not(Box::new(Test::Any(tests().cloned().collect()))), id);
            self.choices.is_possible(uncovered, None) == Some(true) && !may_cover(router)
        };
        let last_choice = router.arms[..router.reachable_arms()].iter().rposition(|arm| !arm.is_alongside);
        let (mut taken, mut undecided) = (RunSet::NEVER, RunSet::ALWAYS);
        let mut chosen: Vec<(StepId, RunSet)> = Vec::with_capacity(targets.len());
        for (index, target) in targets.into_iter().flatten().enumerate() {
            (taken, undecided) = match Some(index) >= last_choice && !may_pass {
                _ if router.arms[index].is_alongside => (taken, undecided),
                true => (undecided, RunSet::NEVER),
                false => self.choices.split(undecided, id, &atoms),
            };
            chosen.push((target, taken));
        }
        if !chosen.is_sorted_by_key(|&(target, _)| target) {
            chosen.sort_by_key(|&(target, _)| target);
        }
        let (diagram, succeeds) = (&mut self.choices.diagram, self.steps[id.index()].succeeds);
        for arms in chosen.chunk_by(|a, b| a.0 == b.0) {
            let elsewhere = arms.iter().fold(succeeds, |runs, &(_, taken)| diagram.without(runs, taken));
            if self.workflow.dialect.is_drawn {
                self.routed.insert((id, arms[0].0), diagram.without(succeeds, elsewhere));
            }
            let passed_over = &mut self.steps[arms[0].0.index()].passed_over;
            *passed_over = diagram.or(*passed_over, elsewhere);
        }
    }
}

/// Cases such as `n < 5` and `n > 4` may leave nothing over.
fn may_cover(router: &Router) -> bool {
    let atoms: Vec<_> = router.arms.iter().filter_map(|arm| arm.test.as_ref()).flat_map(Test::atoms).take(64).collect();
    let related = |one: &Atom, other: &Atom| {
        !one.relation.is_understood_with(other.relation)
            && one.subjects.iter().any(|path| other.subjects.contains(path))
    };
    atoms.iter().enumerate().any(|(index, atom)| atoms[..index].iter().any(|other| related(atom, other)))
}
