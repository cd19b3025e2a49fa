//! What a format declares about itself, as data.

use super::{Flaw, Severity, Vocabulary};
use crate::schema::Leniency;

#[derive(Debug)]
pub struct Dialect {
    pub kinds: &'static [Kind],
    /// Rules that have another severity in this format, or do not apply (`None`). One that is raised to an error here
    /// cannot be lowered by a config.
    pub severities: &'static [(&'static str, Option<Severity>)],
    /// Fields of a step that are not searched for hardcoded secrets, such as ids and notes.
    pub free_fields: &'static [&'static str],
    /// A JSON Pointer to the list of the workflow's own suppressions.
    pub suppressions: &'static str,
    pub vocabulary: Vocabulary,
}

impl Dialect {
    /// `None` if the format does not override the rule's severity.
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
    /// Each edge in the file states its own types, and the format's reader checks those. The types of ports are then
    /// used only to check a new edge.
    pub edges_state_types: bool,
    /// A variable has one type, the union of its writes, and those must agree. Otherwise several writes leave it unknown.
    pub typed_variables: bool,
    /// The names of results are compared without case and spaces.
    pub folds_names: bool,
    /// The workflow needs a start step.
    pub expects_start: bool,
    /// If there are several start steps, each run uses only one.
    pub starts_exclude: bool,
    /// An edge into a start step is an error. If this is false, the engine ignores it.
    pub refuses_edges_into_starts: bool,
    /// Reading a value that is set in no run is `out-of-scope`, instead of only `maybe-unset` or `unordered-read`.
    pub refuses_never_set: bool,
    /// A stored secret must be spelled as the host stores it, and is declared nowhere else.
    pub checks_secret_names: bool,
    /// The fault to report for an edge that leaves by a port which no longer exists.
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
    /// A cycle is an error, unless it goes through a port or field that is marked as a way back.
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

/// Where the issue goes when one end of an edge names a step that does not exist.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LooseEnds {
    /// On the step at the edge's other end.
    OfEdge,
    /// Edges are listed under their source. An unknown target is reported on the source, and an unknown source on no
    /// step.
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

/// Which steps the engine builds. The others only need to be well-formed.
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
    /// It is taken as not yet connected, so its reads of steps that do not lead to it are not reported.
    Unwired,
    /// It is taken as set aside, so only the faults that stop the engine from loading the file are reported.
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
        /// Not a real step. It holds the reads that the document itself makes, such as those of a block workflow's
        /// `output`.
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
