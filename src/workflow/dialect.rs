//! What a format declares about itself, as data.

use serde::{Deserialize, Serialize};

use super::Space;
use crate::schema::Leniency;

/// The file format of a workflow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Format {
    /// Steps that name the steps they wait for: neurosurfer's format.
    Graph,
    /// Blocks that run one after another: Seer's format, version 1.
    Blocks,
    /// React Flow's nodes and edges, with kinds that the host declares.
    Canvas,
}

impl Format {
    pub(crate) const ALL: [Self; 3] = [Self::Graph, Self::Blocks, Self::Canvas];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Graph => "graph",
            Self::Blocks => "blocks",
            Self::Canvas => "canvas",
        }
    }

    /// The format of that name, as options and reports spell it.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|format| format.name() == name)
    }
}

#[derive(Debug)]
pub struct Dialect {
    pub format: Format,
    pub kinds: &'static [Kind],
    pub arguments: Leniency,
    /// Edges stand apart from the steps, and each is taken or not by itself. Whatever no edge leaves is a result.
    pub is_drawn: bool,
    /// An id may be used once in the whole document, and not once in each scope.
    pub global_ids: bool,
    /// A variable has one type, the union of its writes, and those must agree. Otherwise several writes leave it unknown.
    pub typed_variables: bool,
    /// A field of what is no object is an unknown property, and not a mismatch of types.
    pub scalars_lack_fields: bool,
    /// Warnings that are errors here.
    pub stricter_rules: &'static [&'static str],
    /// Fields of a step whose content is its author's own business.
    pub free_fields: &'static [&'static str],
    /// A JSON Pointer to the list of the workflow's own suppressions.
    pub suppressions: &'static str,
    pub advice: Advice,
}

/// The format's own spelling, for suggestions.
#[derive(Debug)]
pub struct Advice {
    /// What stands before the name of an input that a prompt reads. A `}` follows it.
    pub input_opener: &'static str,
    /// What stands before a name of each space.
    pub namespaces: &'static [(Space, &'static str)],
    pub for_unknown_name: &'static str,
    pub for_literal_braces: &'static str,
    pub for_optional_input: &'static str,
    /// A brace that is written twice stands for itself.
    pub doubles_braces: bool,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Kind {
    pub name: &'static str,
    pub roles: Roles,
}

impl Kind {
    pub const fn new(name: &'static str, roles: Roles) -> Self {
        Self { name, roles: roles.union(Roles::STEP) }
    }

    pub fn is_known(&self) -> bool {
        self.roles != Roles::STEP
    }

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
        /// Its result may be held to a schema.
        const CONTRACT = 1 << 11;
        /// No step of the author's: it stands for what the document itself reads.
        const HIDDEN = 1 << 12;
        /// The host declares what it does.
        const DRAWN = 1 << 13;
        /// Runs begin at it.
        const STARTS = 1 << 14;
    }
}

impl Roles {
    pub const TOOLS: Self = Self::ONE_ROUND.union(Self::TOOL_LOOP).union(Self::TOOL_CALL);
}
