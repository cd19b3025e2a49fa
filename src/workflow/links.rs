//! Edges as they are written: with names, which only the linker resolves.

use super::{Fault, Name, Named, StepId};
use crate::document::NodeId;
use crate::host::{Side, When};

#[derive(Clone, Copy, Debug)]
pub struct Link {
    /// What is taken out of the document to remove it.
    pub node: NodeId,
    pub from: End,
    pub to: End,
    pub role: LinkRole,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct End {
    /// `None` for the step that holds the link.
    pub step: Option<Named>,
    pub port: Option<Named>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkRole {
    /// It makes an edge.
    Joins,
    /// A route or an error handler. It says when an edge is taken, but another link must create that edge.
    Steers(When),
    /// It makes an edge that may close a circle.
    Returns,
    /// It makes its source a part of its target.
    Attaches,
    /// It makes an edge of a sort that the engine never follows.
    Void,
    /// It makes no edge, but its source must be a step.
    Names,
}

impl LinkRole {
    /// It is written as an edge of its own, and not as a field of a step.
    pub fn is_edge(self) -> bool {
        matches!(self, Self::Joins | Self::Attaches | Self::Void)
    }
}

/// An edge that is written apart from the steps.
#[derive(Clone, Debug)]
pub struct Connection {
    pub node: NodeId,
    /// `None` if it could not be read.
    pub link: Option<Link>,
    pub faults: Vec<Fault>,
    /// The step that `faults` are reported on.
    pub owner: Option<Name>,
}

/// A link's place among those of its step, or else among the connections.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LinkId {
    pub holder: Option<StepId>,
    pub index: u32,
}

impl End {
    pub fn at(step: Named) -> Self {
        Self { step: Some(step), port: None }
    }
}

impl Link {
    /// The step that holds it runs after `source`.
    pub fn after(source: Named) -> Self {
        Self { node: source.node, from: End::at(source), to: End::default(), role: LinkRole::Joins }
    }

    /// From the step that holds it.
    pub fn towards(target: Named, role: LinkRole) -> Self {
        Self { node: target.node, from: End::default(), to: End::at(target), role }
    }

    /// An edge's `In` side is its target.
    pub fn end(&self, side: Side) -> End {
        if side == Side::In { self.to } else { self.from }
    }

    /// Wherever it is written.
    pub fn is_like(&self, other: &Self) -> bool {
        let names = |link: &Self| {
            [link.from.step, link.from.port, link.to.step, link.to.port].map(|one| one.map(|named| named.name))
        };
        self.role == other.role && names(self) == names(other)
    }
}
