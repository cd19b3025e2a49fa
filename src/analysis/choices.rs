//! The ways in which runs differ (guards, routes, failures), and whether a set of runs surely holds a real one.

use rustc_hash::FxHashMap;

use super::diagram::{Diagram, RunSet};
use crate::workflow::{Atom, Name, Relation, StepId, Test};

const SEARCH_BUDGET: usize = 1_000;
/// The paths of one router that are kept, to see whether other tests bear on its choice.
const SUBJECTS: usize = 16;
/// The latest choices that a further one is compared with.
const COMPARED_CHOICES: usize = 64;

#[derive(Clone, Debug)]
struct Variable {
    /// The step that brought it in, and whether by a test or by a choice of its own.
    owner: (StepId, bool),
    subjects: Vec<Name>,
    /// The inputs that its test looks at.
    inputs: Vec<Name>,
    relation: Relation,
}

#[derive(Clone, Debug)]
pub(super) struct Choices {
    pub diagram: Diagram,
    variables: Vec<Variable>,
    atoms: FxHashMap<Name, RunSet>,
    /// For each path: the runs in which it equals none of the literals met so far.
    unequal: FxHashMap<Name, RunSet>,
}

impl Variable {
    /// `n < 5` and `n > 9` are not independent, and we do not work out how they are related.
    fn is_entangled_with(&self, other: &Self) -> bool {
        self.owner != other.owner
            && !self.relation.is_understood_with(other.relation)
            && self.subjects.iter().any(|subject| other.subjects.contains(subject))
    }
}

impl Choices {
    pub fn new() -> Self {
        Self {
            diagram: Diagram::new(),
            variables: Vec::new(),
            atoms: FxHashMap::default(),
            unequal: FxHashMap::default(),
        }
    }

    /// Splits a set of runs by a new choice: those that take it, and the rest.
    pub fn split(&mut self, runs: RunSet, owner: StepId, atoms: &[&Atom]) -> (RunSet, RunSet) {
        let mut subjects: Vec<_> = atoms.iter().flat_map(|atom| &atom.subjects).copied().take(SUBJECTS).collect();
        subjects.dedup();
        let inputs = atoms.iter().flat_map(|atom| &atom.inputs).copied().take(SUBJECTS).collect();
        self.split_by(runs, Variable { owner: (owner, false), subjects, inputs, relation: Relation::Other })
    }

    fn split_by(&mut self, runs: RunSet, variable: Variable) -> (RunSet, RunSet) {
        if runs.is_open() {
            return (runs, runs);
        }
        self.variables.push(variable);
        let variable = self.variables.len() as u32;
        (self.diagram.decide(variable, RunSet::NEVER, runs), self.diagram.decide(variable, runs, RunSet::NEVER))
    }

    /// The runs in which a step's test holds.
    pub fn holding(&mut self, test: &Test, owner: StepId) -> RunSet {
        let mut fold = |parts: &[Test], start: RunSet, join: fn(&mut Diagram, RunSet, RunSet) -> RunSet| {
            parts.iter().fold(start, |all, part| {
                let part = self.holding(part, owner);
                join(&mut self.diagram, all, part)
            })
        };
        match test {
            Test::Constant(true) => RunSet::ALWAYS,
            Test::Constant(false) => RunSet::NEVER,
            Test::Unknown => RunSet::UNKNOWN,
            Test::Not(inner) => fold(std::slice::from_ref(inner), RunSet::ALWAYS, Diagram::without),
            Test::All(parts) => fold(parts, RunSet::ALWAYS, Diagram::and),
            Test::Any(parts) => fold(parts, RunSet::NEVER, Diagram::or),
            Test::Atom(atom) => self.atom(atom, owner),
        }
    }

    fn atom(&mut self, atom: &Atom, owner: StepId) -> RunSet {
        if let Some(&known) = self.atoms.get(&atom.key) {
            return known;
        }
        let path = atom.subjects.first().filter(|_| atom.relation == Relation::Equals);
        let among = path.and_then(|path| self.unequal.get(path)).copied().unwrap_or(RunSet::ALWAYS);
        let variable = Variable {
            owner: (owner, true),
            subjects: atom.subjects.clone(),
            inputs: atom.inputs.clone(),
            relation: atom.relation,
        };
        let (holding, rest) = self.split_by(among, variable);
        self.unequal.extend(path.map(|&path| (path, rest)));
        self.atoms.insert(atom.key, holding);
        holding
    }

    /// Whether the set holds a run that rests neither on two entangled choices, nor on a test of the input.
    /// `None` if that would take too long to find out.
    pub fn is_possible(&self, runs: RunSet, input: Option<Name>) -> Option<bool> {
        self.search(runs, input, &mut Vec::new(), &mut { SEARCH_BUDGET })
    }

    fn search<'a>(
        &'a self,
        runs: RunSet,
        input: Option<Name>,
        taken: &mut Vec<&'a Variable>,
        budget: &mut usize,
    ) -> Option<bool> {
        let decision = self.diagram.decision(runs);
        if decision.variable == 0 {
            return (runs != RunSet::TOO_LARGE).then_some(runs == RunSet::ALWAYS);
        }
        *budget = budget.checked_sub(1)?;
        let variable = &self.variables[decision.variable as usize - 1];
        if input.is_some_and(|input| variable.inputs.contains(&input))
            || taken.iter().rev().take(COMPARED_CHOICES).any(|other| other.is_entangled_with(variable))
        {
            return Some(false);
        }
        let depth = taken.len();
        taken.extend((!variable.subjects.is_empty()).then_some(variable));
        let found = self.search(decision.if_false, input, taken, budget)?
            || self.search(decision.if_true, input, taken, budget)?;
        taken.truncate(depth);
        Some(found)
    }
}
