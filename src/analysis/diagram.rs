//! Sets of runs, as binary decision diagrams with the newest variable on top.
//!
//! With that order, adding a guard or joining two branches takes constant time. An operation that takes too long
//! gives `TOO_LARGE`. Each has a memo of its own, so its answer never depends on what was asked before.

use rustc_hash::FxHashMap;

const OPERATION_BUDGET: usize = 512;
const UNNOTED_STEPS: usize = 4;
/// For all the operations of one question.
const QUESTION_BUDGET: usize = 1_024;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct RunSet(u32);

impl RunSet {
    pub const NEVER: Self = Self(0);
    pub const ALWAYS: Self = Self(1);
    /// A fault in the workflow leaves it open.
    pub const UNKNOWN: Self = Self(2);
    /// Working it out would take too long.
    pub const TOO_LARGE: Self = Self(3);

    pub fn is_open(self) -> bool {
        self == Self::UNKNOWN || self == Self::TOO_LARGE
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Decision {
    /// From 1; the constants have 0.
    pub variable: u32,
    pub if_false: RunSet,
    pub if_true: RunSet,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Operation {
    And,
    Or,
    Without,
}

#[derive(Clone, Debug)]
pub(super) struct Diagram {
    decisions: Vec<Decision>,
    known: FxHashMap<Decision, RunSet>,
    memo: FxHashMap<(RunSet, RunSet), RunSet>,
    budget: usize,
    /// Steps taken since the last question began.
    spent: usize,
}

impl Diagram {
    pub fn new() -> Self {
        let constant = |set| Decision { variable: 0, if_false: set, if_true: set };
        let decisions = [RunSet::NEVER, RunSet::ALWAYS, RunSet::UNKNOWN, RunSet::TOO_LARGE].map(constant).to_vec();
        Self { decisions, known: FxHashMap::default(), memo: FxHashMap::default(), budget: 0, spent: 0 }
    }

    pub fn decision(&self, set: RunSet) -> Decision {
        self.decisions[set.0 as usize]
    }

    /// Gives the mark to end it with.
    #[inline]
    pub fn begin_question(&mut self) -> usize {
        self.spent = 0;
        self.decisions.len()
    }

    pub fn is_question_too_long(&self) -> bool {
        self.spent > QUESTION_BUDGET
    }

    /// Forgets the sets that were made for it, so that memory does not grow with the number of questions.
    #[inline]
    pub fn end_question(&mut self, mark: usize) {
        while self.decisions.len() > mark {
            self.decisions.pop().inspect(|decision| _ = self.known.remove(decision));
        }
    }

    /// The variable must be newer than any in the two sets.
    pub fn decide(&mut self, variable: u32, if_false: RunSet, if_true: RunSet) -> RunSet {
        if if_false == if_true {
            return if_true;
        }
        let decision = Decision { variable, if_false, if_true };
        *self.known.entry(decision).or_insert_with(|| {
            self.decisions.push(decision);
            RunSet(self.decisions.len() as u32 - 1)
        })
    }

    #[inline]
    pub fn and(&mut self, left: RunSet, right: RunSet) -> RunSet {
        self.combine(Operation::And, left, right)
    }

    #[inline]
    pub fn or(&mut self, left: RunSet, right: RunSet) -> RunSet {
        self.combine(Operation::Or, left, right)
    }

    #[inline]
    pub fn without(&mut self, left: RunSet, right: RunSet) -> RunSet {
        self.combine(Operation::Without, left, right)
    }

    #[inline]
    fn combine(&mut self, operation: Operation, left: RunSet, right: RunSet) -> RunSet {
        evident(operation, left, right).unwrap_or_else(|| {
            if !self.memo.is_empty() {
                self.memo.clear();
            }
            self.budget = OPERATION_BUDGET;
            self.apply(operation, left, right).unwrap_or(RunSet::TOO_LARGE)
        })
    }

    fn apply(&mut self, operation: Operation, left: RunSet, right: RunSet) -> Option<RunSet> {
        if let Some(set) = evident(operation, left, right).or_else(|| self.memo.get(&(left, right)).copied()) {
            return Some(set);
        }
        (self.budget, self.spent) = (self.budget.checked_sub(1)?, self.spent + 1);
        let variable = self.decision(left).variable.max(self.decision(right).variable);
        let [(left_false, left_true), (right_false, right_true)] = [left, right].map(|set| match self.decision(set) {
            top if top.variable == variable => (top.if_false, top.if_true),
            _ => (set, set),
        });
        let if_false = self.apply(operation, left_false, right_false)?;
        let if_true = self.apply(operation, left_true, right_true)?;
        let set = self.decide(variable, if_false, if_true);
        // Most operations take a step or two, which are quicker to repeat than to note.
        if OPERATION_BUDGET - self.budget > UNNOTED_STEPS {
            self.memo.insert((left, right), set);
        }
        Some(set)
    }
}

#[inline]
fn evident(operation: Operation, left: RunSet, right: RunSet) -> Option<RunSet> {
    use Operation::{And, Or, Without};
    Some(match (operation, left, right) {
        (And | Without, RunSet::NEVER, _) | (And, _, RunSet::NEVER) | (Without, _, RunSet::ALWAYS) => RunSet::NEVER,
        (Or, RunSet::ALWAYS, _) | (Or, _, RunSet::ALWAYS) => RunSet::ALWAYS,
        (_, RunSet::UNKNOWN, _) | (_, _, RunSet::UNKNOWN) => RunSet::UNKNOWN,
        (_, RunSet::TOO_LARGE, _) | (_, _, RunSet::TOO_LARGE) => RunSet::TOO_LARGE,
        (And, RunSet::ALWAYS, set) | (And, set, RunSet::ALWAYS) | (Or, RunSet::NEVER, set) => set,
        (Or | Without, set, RunSet::NEVER) => set,
        (Without, ..) if left == right => RunSet::NEVER,
        _ if left == right => left,
        _ => return None,
    })
}
