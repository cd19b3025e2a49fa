//! What a format declares about itself, as data.

use serde::{Deserialize, Serialize};

use crate::schema::Leniency;

/// The file format of a workflow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Format {
    /// Steps that name the steps they wait for: neurosurfer's format.
    Graph,
}

#[derive(Debug)]
pub struct Dialect {
    pub format: Format,
    pub kinds: &'static [Kind],
    pub arguments: Leniency,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Kind {
    pub name: &'static str,
    pub roles: Roles,
}

impl Kind {
    pub const UNKNOWN: Self = Self { name: "", roles: Roles::STEP };
}

bitflags::bitflags! {
    /// What steps of a kind do. Rules speak about roles, and so need not know any format's kinds.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Roles: u16 {
        /// Every kind has this one.
        const STEP = 1;
        /// A model is told to do something.
        const AGENT = 1 << 1;
        /// The model may call tools, but only once.
        const ONE_ROUND = 1 << 2;
        /// The model calls tools until it is done.
        const TOOL_LOOP = 1 << 3;
        /// Calls one tool, with no model.
        const TOOL_CALL = 1 << 4;
        const FUNCTION = 1 << 5;
        const ROUTER = 1 << 6;
        const CONTAINER = 1 << 7;
        /// Repeats its body until a test holds.
        const LOOP = 1 << 8;
        /// Asks a person.
        const ASKS = 1 << 9;
        /// Ends the run with a result.
        const ENDS = 1 << 10;
    }
}

impl Roles {
    pub const TOOLS: Self = Self::ONE_ROUND.union(Self::TOOL_LOOP).union(Self::TOOL_CALL);
}
