//! The top level or the inside of a container, and how a step says which it lies in.

use super::{Named, Spaces};
use crate::document::NodeId;

#[derive(Clone, Debug, Default)]
pub struct Body {
    /// The list in which its steps are written.
    pub list: Option<NodeId>,
    pub returns: Returns,
    /// Each step waits for the one before it.
    pub ordered: bool,
    pub entered: Entered,
    /// Which body of its owner it is, where there are several.
    pub branch: Option<&'static str>,
    /// The condition that keeps every run out of it.
    pub barred_by: Option<NodeId>,
    pub repeats: bool,
    /// Its rounds run at the same time.
    pub is_parallel: bool,
    /// Its steps see no results but each other's.
    pub is_sealed: bool,
    /// What its own steps store in these spaces is still there after it, and in its next round.
    pub exports: Spaces,
    /// Its list of results could not be read, so rules must not conclude that a step is missing from it.
    pub damaged: bool,
}

/// Which results leave a body.
#[derive(Clone, Debug, Default)]
pub enum Returns {
    Listed(Vec<Named>),
    /// The results of the steps that have no outgoing edge.
    #[default]
    Leaves,
}

/// In which of its owner's runs a body runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Entered {
    #[default]
    Always,
    Sometimes,
    /// When the body before it does not run, like an `else`.
    Otherwise,
}

/// Where a step lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Home {
    Top,
    /// It is written inside the nearest step before it that lies one level further out.
    Nested {
        depth: u16,
        body: u8,
    },
    /// It names its parent. A parent that has no body is only a visual group.
    Named(Named),
}

impl Home {
    /// How many steps it is written inside.
    pub fn depth(self) -> usize {
        if let Self::Nested { depth, .. } = self { depth.into() } else { 0 }
    }

    pub fn parent(self) -> Option<Named> {
        if let Self::Named(parent) = self { Some(parent) } else { None }
    }

    /// Wherever it is written.
    pub fn is_like(self, other: Self) -> bool {
        self == other || self.parent().zip(other.parent()).is_some_and(|(one, other)| one.name == other.name)
    }
}

impl Body {
    pub fn listed(&self) -> &[Named] {
        if let Returns::Listed(listed) = &self.returns { listed } else { &[] }
    }

    pub fn returns_leaves(&self) -> bool {
        matches!(self.returns, Returns::Leaves)
    }

    pub fn runs_like(&self, other: &Self) -> bool {
        let manner =
            |body: &Self| (body.ordered, body.entered, body.repeats, body.is_parallel, body.is_sealed, body.exports);
        manner(self) == manner(other)
    }
}
