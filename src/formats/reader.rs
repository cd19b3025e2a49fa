//! The trait that each format implements. `docs/guides/adding-a-format.md` goes through a small one.

use rustc_hash::FxHashMap;
use serde_json::Value;

use super::editor::Editor;
use super::forms::KindInfo;
use super::lowering::Lowering;
use crate::document::{Document, Node, NodeId};
use crate::host::Environment;
use crate::rules::Review;
use crate::workflow::{Connection, Dialect, Finding, Home, Unreadable};

/// A reader lowers one unit at a time: the header, a step or an edge. It looks at nothing outside that unit but the
/// header and the environment, and leaves names as they are written. That is what lets an edit redo only what it touches.
pub trait Reader: Sync {
    fn dialect(&self) -> &'static Dialect;

    /// How surely the file is in this format. It is called after every edit, so it must look at a few steps at most.
    fn detect(&self, root: Node, environment: &Environment) -> Confidence;

    /// Refuses a file of this product that cannot be checked, such as one of an old version. It is called as often as
    /// [`Reader::detect`].
    fn refusal(&self, _root: Node, _environment: &Environment) -> Option<Finding> {
        None
    }

    /// Every file of the format has one of these somewhere. A search of folders parses no file without one.
    #[cfg(feature = "workspace")]
    fn telling_words(&self) -> &'static [&'static str] {
        &["nodes"]
    }

    /// Sets of top-level keys. A file with all the keys of one set is recognised even if it does not parse.
    #[cfg(feature = "workspace")]
    fn telling_keys(&self) -> &'static [&'static [&'static str]] {
        &[]
    }

    /// Chooses what unquoted scalars mean, and refuses what the format's own loader would.
    fn prepare(&self, document: Document) -> Result<Document, Box<Unreadable>> {
        Ok(document)
    }

    fn units<'d>(&self, root: Node<'d>) -> Units<'d>;

    /// Lowers everything outside the steps and edges. It may check that their lists exist and that there are steps, but
    /// must not look inside them, since editing a step does not lower the header again.
    fn lower_header(&self, lowering: &mut Lowering, root: Node);

    /// The steps whose container can be told only from other units, each with that container's id, if there is one.
    /// While there are any, an edit lowers the whole document again.
    fn implied_homes<'d>(&self, _root: Node<'d>) -> FxHashMap<NodeId, Option<Node<'d>>> {
        FxHashMap::default()
    }

    /// Adds the step, and then those that are written inside it. Returns its index among the steps.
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

    fn forms(&self) -> Vec<KindInfo> {
        Vec::new()
    }

    /// The format's JSON Schema, which must have a `title`.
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
    /// The document as a whole has fields that are typical of the format too.
    Sure,
    /// It is the file of one product, which no other format could claim.
    Certain,
}

/// Where the document keeps its steps and edges.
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
