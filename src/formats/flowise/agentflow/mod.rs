//! Agentflow v2, where an edge means "runs after".

mod editing;
mod kinds;
mod reads;
mod reviews;

use serde_json::Value;

use super::editing::anchor_of;
use super::references::BUILT_IN;
use super::{VOCABULARY, node};
use crate::document::Node;
use crate::formats::common::drawn;
use crate::formats::editor::Editor;
use crate::formats::lowering::Lowering;
use crate::formats::reader::{Confidence, Reader, Units};
use crate::host::Environment;
use crate::rules::Review;
use crate::schema::Type;
use crate::workflow::{Binding, Connection, Dialect, EarlierRounds, Home, IdleSteps, Paths, Semantics, Space};

static DIALECT: Dialect = Dialect {
    kinds: &[],
    severities: &[
        // A node that nothing leads to is a second start.
        ("isolated-step", None),
        ("unreachable-step", None),
        ("unwired-steps", None),
        // A loop may go to any node, and a branch's second edge is an invalid branch.
        ("invalid-connection", None),
        // One node runs at a time, and the model is shown the whole form.
        ("conflicting-writes", None),
        ("unused-input", None),
    ],
    free_fields: &[],
    suppressions: "/flowvet/ignore",
    vocabulary: VOCABULARY,
};

pub struct Agentflow;

impl Reader for Agentflow {
    fn dialect(&self) -> &'static Dialect {
        &DIALECT
    }

    fn detect(&self, root: Node, environment: &Environment) -> Confidence {
        super::confidence(root, environment, true)
    }

    fn units<'d>(&self, root: Node<'d>) -> Units<'d> {
        drawn::units(Some(root))
    }

    fn lower_header(&self, lowering: &mut Lowering, root: Node) {
        drawn::check_lists(root, "the flow", &mut lowering.header.faults);
        lowering.header.semantics = Semantics {
            earlier_rounds: EarlierRounds::Unset,
            paths: Paths::Json,
            idle_steps: IdleSteps::Unwired,
            refuses_edges_into_starts: false,
            refuses_never_set: true,
            ..Semantics::default()
        };
        let names = BUILT_IN.map(|name| lowering.names.intern(name));
        lowering.header.globals = names.map(|name| Binding::new(name, Space::Global, None, Type::Prose)).into();
    }

    fn lower_step(&self, lowering: &mut Lowering, node: Node, _: Home) -> usize {
        node::lower(lowering, node, |node| {
            kinds::shape(node);
            reads::read_all(node);
        })
    }

    fn lower_edge(&self, lowering: &mut Lowering, node: Node) -> Connection {
        drawn::lower_edge_with(lowering, node, anchor_of)
    }

    fn reviews(&self) -> &'static [Review] {
        &reviews::ALL
    }

    fn editor(&self) -> &'static dyn Editor {
        &editing::AgentflowEditor
    }

    fn json_schema(&self, _: &Environment) -> Value {
        super::json_schema()
    }
}
