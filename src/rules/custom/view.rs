//! What a custom rule may look at.

use serde_json::Value;

use crate::analysis::Analysis;
use crate::document::Node;
use crate::workflow::{Roles, Step, StepId, Workflow};

/// One step, the same in every format. Through it the rest of the workflow can be reached, and nothing changed.
#[derive(Clone, Copy)]
pub struct StepView<'w> {
    pub(super) workflow: &'w Workflow,
    pub(super) analysis: &'w Analysis,
    pub(super) id: StepId,
    /// What the patterns of all rules have left.
    pub(super) pattern_steps: &'w std::cell::Cell<usize>,
}

impl<'w> StepView<'w> {
    /// Empty if it has none.
    pub fn id(self) -> &'w str {
        self.workflow.id_of(self.id).unwrap_or_default()
    }

    /// On a canvas, the host's own name for it.
    pub fn kind(self) -> &'w str {
        self.workflow.kind_of(self.step())
    }

    /// The value of a key, or of keys joined by `/`. On a canvas they start at the node: `data/prompt`.
    pub fn field(self, field: &str) -> Option<Value> {
        self.node_at(field).map(Node::to_value)
    }

    /// The tools that it names.
    pub fn tools(self) -> Vec<&'w str> {
        self.tool_nodes().into_iter().map(Node::spelling).collect()
    }

    /// The model that it names, and in a graph its provider.
    pub fn models(self) -> Vec<&'w str> {
        self.model_nodes().into_iter().map(Node::spelling).collect()
    }

    /// The steps that it waits for directly.
    pub fn dependencies(self) -> Vec<Self> {
        self.analysis.wiring.dependencies(self.id).iter().map(|&id| Self { id, ..self }).collect()
    }

    /// Whether it waits for the other, a step beside it, at any distance.
    pub fn is_after(self, other: Self) -> bool {
        std::ptr::eq(self.workflow, other.workflow)
            && self.workflow.scope_of(self.id) == self.workflow.scope_of(other.id)
            && self.analysis.wiring.precedes(other.id, self.id)
    }

    /// The step whose body it is in.
    pub fn container(self) -> Option<Self> {
        self.workflow.container(self.id).map(|id| Self { id, ..self })
    }

    /// Every step of the workflow, at any depth, this one too.
    pub fn all_steps(self) -> impl Iterator<Item = Self> {
        self.workflow.steps().filter(|(_, step)| !step.is(Roles::HIDDEN)).map(move |(id, _)| Self { id, ..self })
    }

    pub(super) fn title(self) -> String {
        self.workflow.title(self.id)
    }

    pub(super) fn node_at(self, field: &str) -> Option<Node<'w>> {
        self.workflow.node(self.step().node).follow(&format!("/{}", field.trim_start_matches('/')))
    }

    pub(super) fn tool_nodes(self) -> Vec<Node<'w>> {
        self.step().toolkit.iter().flat_map(|toolkit| &toolkit.tools).map(|&tool| self.workflow.node(tool)).collect()
    }

    pub(super) fn model_nodes(self) -> Vec<Node<'w>> {
        let Some(call) = &self.step().model else { return Vec::new() };
        let named = self.node_at("model").filter(|model| model.is_text() && Some(model.id) != call.choice);
        named.into_iter().chain(call.choice.map(|choice| self.workflow.node(choice))).collect()
    }

    fn step(self) -> &'w Step {
        self.workflow.step(self.id)
    }
}
