//! What a format declares about itself, as data.

use super::{Flaw, Severity, Vocabulary};
use crate::schema::Leniency;

#[derive(Debug)]
pub struct Dialect {
    pub kinds: &'static [Kind],
    /// Rules whose faults weigh otherwise here, or do not exist (`None`). One that is raised to an error is fixed.
    pub severities: &'static [(&'static str, Option<Severity>)],
    /// Fields of a step whose content is its author's own business.
    pub free_fields: &'static [&'static str],
    /// A JSON Pointer to the list of the workflow's own suppressions.
    pub suppressions: &'static str,
    pub vocabulary: Vocabulary,
}

impl Dialect {
    /// `None` if it is the rule's own.
    pub fn severity_of(&self, rule: &str) -> Option<Option<Severity>> {
        self.severities.iter().find(|(id, _)| *id == rule).map(|&(_, severity)| severity)
    }
}

/// How a workflow's engine runs it. A header gives it, since it may depend on the environment.
#[derive(Clone, Copy, Debug)]
pub struct Semantics {
    pub ids: Ids,
    pub cycles: Cycles,
    pub borders: Borders,
    pub earlier_rounds: EarlierRounds,
    pub loose_ends: LooseEnds,
    pub paths: Paths,
    pub arguments: Leniency,
    pub idle_steps: IdleSteps,
    pub needed: Needed,
    /// A written edge says its own types, so its format judges it. The types of ports judge only a new one.
    pub edges_state_types: bool,
    /// A variable has one type, the union of its writes, and those must agree. Otherwise several writes leave it unknown.
    pub typed_variables: bool,
    /// The names of results are compared without case and spaces.
    pub folds_names: bool,
    /// Runs should begin at a start step.
    pub expects_start: bool,
    /// A run begins at one of them only.
    pub starts_exclude: bool,
    /// Otherwise the engine passes over them.
    pub refuses_edges_into_starts: bool,
    /// A value that no run gives its reader is out of scope, and not only unset or unordered.
    pub refuses_never_set: bool,
    /// A stored secret must be spelled as the host stores it, and is declared nowhere else.
    pub checks_secret_names: bool,
    /// What an edge out of a port that is gone is.
    pub stale_edges: Flaw,
}

impl Default for Semantics {
    fn default() -> Self {
        Self {
            ids: Ids::default(),
            cycles: Cycles::Forbid,
            borders: Borders::Open,
            earlier_rounds: EarlierRounds::Empty,
            loose_ends: LooseEnds::OfEdge,
            paths: Paths::Python,
            refuses_edges_into_starts: true,
            starts_exclude: false,
            refuses_never_set: false,
            arguments: Leniency::Exact,
            idle_steps: IdleSteps::Checked,
            needed: Needed::Always,
            edges_state_types: false,
            typed_variables: false,
            folds_names: false,
            expects_start: false,
            checks_secret_names: false,
            stale_edges: Flaw::InvalidField,
        }
    }
}

/// Where an id must be unique, and where it can be named from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ids {
    #[default]
    Global,
    PerScope,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cycles {
    /// Only a port or field that leads back may close one.
    Forbid,
    Allow,
}

/// Whether an edge may lead into or out of a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Borders {
    Open,
    Closed,
}

/// What a read of a later step of its loop finds in the first round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EarlierRounds {
    /// An empty value, which authors rely on.
    Empty,
    /// Nothing, as if that step had been skipped.
    Unset,
    /// It fails, unless some other way leads to that step.
    Fail,
}

/// Whose fault it is that an edge names no step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LooseEnds {
    /// The edge's, which is reported on its other end.
    OfEdge,
    /// Edges are listed under their source. An unknown target is that step's fault, and an unknown source is nobody's.
    OfSource,
}

/// How a path is followed through a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paths {
    Python,
    /// Only objects have fields, and one that is not there is the same fault on any value.
    Json,
    /// Lists and text have a `length`, and an open object has any field.
    JavaScript,
    /// Only objects have fields, an open one has any, and any other value is shapeless.
    Objects,
}

/// Which steps an engine builds. It asks nothing of the others but that they load.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Needed {
    Always,
    /// Those that an edge touches.
    IfWired,
    /// Those that lead to an end, if there is one.
    ForEnds,
}

/// How far a step that no run reaches is checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IdleSteps {
    Checked,
    /// It is yet to be wired, so nothing follows from what does not lead to it.
    Unwired,
    /// It is parked, so only what the engine needs to load it counts.
    Parked,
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
    pub const NOTE: Self = Self { name: "note", roles: Roles::NOTE };
}

bitflags::bitflags! {
    /// What steps of a kind do. Rules speak about roles, and so need not know any format's kinds.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Roles: u16 {
        /// Every kind but a note has this one.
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
        /// Its kind is declared by a host or a product, and may have any ports, models and tools.
        const HOSTED = 1 << 13;
        /// Runs begin at it.
        const STARTS = 1 << 14;
        /// A comment or a frame. No rule looks at it.
        const NOTE = 1 << 15;
    }
}

impl Roles {
    pub const TOOLS: Self = Self::ONE_ROUND.union(Self::TOOL_LOOP).union(Self::TOOL_CALL);
}
