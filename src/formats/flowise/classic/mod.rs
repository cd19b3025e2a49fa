//! Chatflows and the older agentflows, where an edge plugs one component into another.

mod anchors;
mod editing;
mod prompts;
mod reviews;
mod sequences;
mod values;

use serde_json::Value;

use super::editing::anchor_of;
use super::{VOCABULARY, node};
use crate::document::Node;
use crate::formats::common::drawn;
use crate::formats::editor::Editor;
use crate::formats::lowering::Lowering;
use crate::formats::reader::{Confidence, Reader, Units};
use crate::host::Environment;
use crate::rules::Review;
use crate::workflow::{Connection, Dialect, Home, Needed, Semantics, Severity};

static DIALECT: Dialect = Dialect {
    kinds: &[],
    // Only the editor counts an anchor's edges.
    severities: &[("invalid-connection", None), ("unwired-steps", None), ("no-result", Some(Severity::Error))],
    free_fields: &[],
    suppressions: "/flowvet/ignore",
    vocabulary: VOCABULARY,
};

pub struct Classic;

impl Reader for Classic {
    fn dialect(&self) -> &'static Dialect {
        &DIALECT
    }

    fn detect(&self, root: Node, environment: &Environment) -> Confidence {
        super::confidence(root, environment, false)
    }

    fn units<'d>(&self, root: Node<'d>) -> Units<'d> {
        drawn::units(Some(root))
    }

    fn lower_header(&self, lowering: &mut Lowering, root: Node) {
        drawn::check_lists(root, "the flow", &mut lowering.header.faults);
        lowering.header.semantics =
            Semantics { needed: Needed::ForEnds, edges_state_types: true, ..Semantics::default() };
    }

    fn lower_step(&self, lowering: &mut Lowering, node: Node, _: Home) -> usize {
        node::lower(lowering, node, values::lower)
    }

    fn lower_edge(&self, lowering: &mut Lowering, node: Node) -> Connection {
        drawn::lower_edge_with(lowering, node, anchor_of)
    }

    fn reviews(&self) -> &'static [Review] {
        &reviews::ALL
    }

    fn editor(&self) -> &'static dyn Editor {
        &editing::ClassicEditor
    }

    fn json_schema(&self, _: &Environment) -> Value {
        super::json_schema()
    }
}
