//! An edge between two steps, once its names are resolved.

use super::{LinkId, StepId};
use crate::host::{Side, When};

/// An index into the list of all edges.
pub type EdgeId = u32;

#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub from: StepId,
    pub to: StepId,
    /// Indexes into the ports that the two steps list.
    pub from_port: Option<u32>,
    pub to_port: Option<u32>,
    pub kind: EdgeKind,
    pub when: When,
    pub marks: Marks,
    /// `None` where steps follow each other as they are written.
    pub origin: Option<LinkId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EdgeKind {
    /// The target runs after the source.
    Control,
    /// The same, and it is handed a value of a declared type.
    Data,
    /// The source is a part of the target, such as its model.
    Attach,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Marks: u8 {
        /// It takes part in the order of its scope. Edges across a border and into a start do not.
        const ORDERS = 1;
        /// It may close a circle.
        const LEADS_BACK = 1 << 1;
        /// It is not in the file. It represents an edge that crosses a body's border, and joins the containers around
        /// that edge's ends.
        const LIFTED = 1 << 2;
        /// It leaves by a port that is gone.
        const STALE = 1 << 3;
        /// It can cause its target to run.
        const FEEDS = 1 << 4;
        /// It is drawn from a branch, and yet is taken whichever is chosen.
        const UNCONDITIONAL = 1 << 5;
        /// It only says when the edge beside it is taken, as a route does.
        const STEERS = 1 << 6;
    }
}

impl Edge {
    /// An edge's `In` side is its target.
    pub fn end(&self, side: Side) -> (StepId, Option<u32>) {
        if side == Side::In { (self.to, self.to_port) } else { (self.from, self.from_port) }
    }

    pub fn orders(&self) -> bool {
        self.marks.contains(Marks::ORDERS)
    }

    pub fn may_lead_back(&self) -> bool {
        self.marks.contains(Marks::LEADS_BACK)
    }

    pub fn is_lifted(&self) -> bool {
        self.marks.contains(Marks::LIFTED)
    }
}
