//! A node, as the file describes it.

use crate::document::Node;
use crate::formats::common::values::{is_empty, is_true, items, word};
use crate::workflow::{StepId, Workflow};

/// Fields that hold nothing of the author's.
const UNREAD: [&str; 2] = ["code", "tools_metadata"];
/// They count their rounds, so a circle may hold them.
const MAY_CIRCLE: [&str; 6] = ["ConditionalRouter", "DataConditionalRouter", "SmartRouter", LOOP, "Listen", "Notify"];
pub const LOOP: &str = "LoopComponent";
/// The output that a loop's body hangs from, and leads back into.
pub const ITEM: &str = "item";

#[derive(Clone, Copy)]
pub struct Component<'d> {
    pub kind: &'d str,
    /// Its `data.node`.
    pub described: Node<'d>,
}

#[derive(Clone, Copy)]
pub struct Field<'d>(pub Node<'d>);

impl<'d> Component<'d> {
    pub fn of(node: Node<'d>) -> Self {
        let data = node.get("data").unwrap_or(node);
        Self { kind: word(data, "type"), described: data.get("node").unwrap_or(data) }
    }

    pub fn at(workflow: &'d Workflow, step: StepId) -> Self {
        Self::of(workflow.node(workflow.step(step).node))
    }

    pub fn template(self) -> Option<Node<'d>> {
        self.described.get("template").filter(|template| template.is_map())
    }

    pub fn fields(self) -> impl Iterator<Item = Field<'d>> + Clone {
        let all = self.template().into_iter().flat_map(Node::pairs);
        all.filter(|(name, field)| field.is_map() && !UNREAD.contains(&name.spelling())).map(|(_, field)| Field(field))
    }

    pub fn field(self, name: &str) -> Option<Field<'d>> {
        self.template()?.get(name).filter(|field| field.is_map()).map(Field)
    }

    pub fn outputs(self) -> impl Iterator<Item = Node<'d>> + Clone {
        items(self.described, "/outputs")
    }

    pub fn output(self, name: &str) -> Option<Node<'d>> {
        self.outputs().find(|output| word(*output, "name") == name)
    }

    /// An agent then supplies its arguments.
    pub fn is_tool(self) -> bool {
        self.output("component_as_tool").is_some()
    }

    pub fn is_group(self) -> bool {
        self.described.get("flow").is_some_and(Node::is_map)
    }

    /// Itself, and all that a group holds at any depth.
    pub fn with_members(self) -> Vec<Self> {
        let members = items(self.described, "/flow/data/nodes").flat_map(|node| Self::of(node).with_members());
        [self].into_iter().chain(members).collect()
    }

    pub fn may_circle(self) -> bool {
        MAY_CIRCLE.contains(&self.kind) || is_true(self.described.get("edited")) || self.is_group()
    }

    pub fn takes_way_back(self, output: Node) -> bool {
        is_true(output.get("allows_loop")) || (self.kind == LOOP && word(output, "name") == ITEM)
    }
}

impl<'d> Field<'d> {
    pub fn name(self) -> &'d str {
        self.0.key().spelling()
    }

    pub fn label(self) -> &'d str {
        Some(word(self.0, "display_name")).filter(|label| !label.is_empty()).unwrap_or(self.name())
    }

    pub fn sort(self) -> &'d str {
        word(self.0, "type")
    }

    pub fn value(self) -> Option<Node<'d>> {
        self.0.get("value")
    }

    pub fn is(self, flag: &str) -> bool {
        is_true(self.0.get(flag))
    }

    pub fn is_blank(self) -> bool {
        is_empty(self.value())
    }

    pub fn is_hidden(self) -> bool {
        word(self.0, "show") == "false"
    }

    /// It has a handle in the editor.
    pub fn takes_edges(self) -> bool {
        !self.is_hidden() && (self.sort() == "other" || items(self.0, "/input_types").next().is_some())
    }
}
