//! The seam between a format and all that is shared.

use rustc_hash::FxHashMap;
use serde_json::Value;

use super::editor::Editor;
use super::forms::KindInfo;
use super::lowering::Lowering;
use crate::document::{Document, Node, NodeId};
use crate::host::Environment;
use crate::rules::{Context, Review};
use crate::workflow::{Connection, Dialect, Finding, Home, Plan, Unreadable};

/// A reader lowers one unit at a time: the header, a step or an edge. It looks at nothing outside that unit but the
/// header and the environment, and leaves names as they are written. That is what lets an edit redo only what it touches.
pub trait Reader: Sync {
    fn dialect(&self) -> &'static Dialect;

    /// It is asked after every edit, so it looks at a few steps at most.
    fn detect(&self, root: Node, environment: &Environment) -> Confidence;

    /// Why a file of its product is not read at all. It is asked as often as [`Reader::detect`].
    fn refusal(&self, _root: Node, _environment: &Environment) -> Option<Finding> {
        None
    }

    /// Top-level keys that together tell its files even when they do not parse.
    #[cfg(feature = "workspace")]
    fn telling_keys(&self) -> &'static [&'static [&'static str]] {
        &[]
    }

    /// Chooses what unquoted scalars mean, and refuses what the format's own loader would.
    fn prepare(&self, document: Document) -> Result<Document, Box<Unreadable>> {
        Ok(document)
    }

    fn units<'d>(&self, root: Node<'d>) -> Units<'d>;

    /// Of the lists of steps and edges it may only ask whether they are there, and whether there are any steps.
    fn lower_header(&self, lowering: &mut Lowering, root: Node);

    /// The steps whose container only other units can tell, each with the text that names it, if it has one.
    /// While there are any, an edit lowers the whole document again.
    fn implied_homes<'d>(&self, _root: Node<'d>) -> FxHashMap<NodeId, Option<Node<'d>>> {
        FxHashMap::default()
    }

    /// Adds the step, and then those that are written inside it. Gives its place.
    fn lower_step(&self, lowering: &mut Lowering, node: Node, home: Home) -> usize;

    /// The edges that [`Units::edges`] holds, in order.
    fn edges<'d>(&self, holder: Node<'d>) -> Vec<Node<'d>> {
        holder.items().collect()
    }

    fn lower_edge(&self, _lowering: &mut Lowering, node: Node) -> Connection {
        Connection { node: node.id, link: None, faults: Vec::new(), owner: None }
    }

    fn reviews(&self) -> &'static [Review] {
        &[]
    }

    fn editor(&self) -> &'static dyn Editor;

    /// Of a workflow that has passed the gate.
    fn plan(&self, context: &Context) -> Plan;

    fn forms(&self) -> Vec<KindInfo> {
        Vec::new()
    }

    /// With its `title`.
    fn json_schema(&self, environment: &Environment) -> Value;
}

/// How well a document fits a format. The best fit wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Confidence {
    No,
    /// It has the format's list of steps.
    Possible,
    /// Its steps have fields that are typical of the format.
    Likely,
    /// So has the document as a whole.
    Sure,
    /// It is the file of one product, which no other format could claim.
    Certain,
}

/// Where the units are that the header leaves.
#[derive(Clone, Copy, Default)]
pub struct Units<'d> {
    /// A list.
    pub steps: Option<Node<'d>>,
    /// What is lowered as one more step after those.
    pub tail: Option<Node<'d>>,
    pub edges: Option<Node<'d>>,
}

/// The steps that [`Reader::detect`] looks at.
pub const SAMPLED_STEPS: usize = 64;
