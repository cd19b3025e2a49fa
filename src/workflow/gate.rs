//! What decides whether a step runs.

use super::Name;
use crate::document::NodeId;

#[derive(Clone, Debug, Default)]
pub struct Gate {
    pub guard: Option<Guard>,
    pub disabled: bool,
    pub router: Option<Router>,
}

#[derive(Clone, Debug)]
pub struct Guard {
    pub node: NodeId,
    pub test: Test,
}

/// A condition, reduced to what can be said about it before the run.
#[derive(Clone, Debug, PartialEq)]
pub enum Test {
    Constant(bool),
    Atom(Atom),
    Not(Box<Test>),
    All(Vec<Test>),
    Any(Vec<Test>),
    /// It could not be read.
    Unknown,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Atom {
    /// Equal for tests that differ only in spelling.
    pub key: Name,
    /// The paths that it looks at.
    pub subjects: Vec<Name>,
    /// The inputs that those paths start at.
    pub inputs: Vec<Name>,
    pub relation: Relation,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    /// Its one subject equals a literal, which excludes its being equal to another.
    Equals,
    /// Its one subject holds a literal, which says nothing of its holding another.
    Holds,
    Other,
}

impl Relation {
    /// Whether we can tell if two tests of the same value imply or exclude each other.
    pub fn is_understood_with(self, other: Self) -> bool {
        self == other && self != Self::Other
    }
}

/// The conditions behind a step's choices.
#[derive(Clone, Debug, Default)]
pub struct Router {
    /// One for each choice, in the order they are tried, the default last.
    pub arms: Vec<Arm>,
    /// A model picks, from the step's prompt and dependencies alone.
    pub classifies: bool,
    /// The first arm whose test holds is taken. Otherwise a model picks any.
    pub first_match: bool,
    /// It may succeed without choosing any arm.
    pub may_pass: bool,
}

#[derive(Clone, Debug)]
pub struct Arm {
    pub label: Option<NodeId>,
    pub test: Option<Test>,
}

impl Gate {
    /// Wherever each is written.
    pub fn decides_as(&self, other: &Self) -> bool {
        let same_router = match (&self.router, &other.router) {
            (Some(one), Some(other)) => {
                (one.first_match, one.may_pass) == (other.first_match, other.may_pass)
                    && one.arms.iter().map(|arm| &arm.test).eq(other.arms.iter().map(|arm| &arm.test))
            }
            (one, other) => one.is_none() && other.is_none(),
        };
        same_router
            && self.disabled == other.disabled
            && self.guard.as_ref().map(|guard| &guard.test) == other.guard.as_ref().map(|guard| &guard.test)
    }
}

impl Test {
    pub fn atoms(&self) -> Vec<&Atom> {
        match self {
            Self::Atom(atom) => vec![atom],
            Self::Not(inner) => inner.atoms(),
            Self::All(parts) | Self::Any(parts) => parts.iter().flat_map(Self::atoms).collect(),
            Self::Constant(_) | Self::Unknown => Vec::new(),
        }
    }
}

impl Router {
    /// How many arms come before and up to the first that catches everything.
    pub fn reachable_arms(&self) -> usize {
        let catch_all = self.arms.iter().position(|arm| self.first_match && arm.test.is_none());
        catch_all.map_or(self.arms.len(), |index| index + 1)
    }
}
