//! What is known of a node's type without its description.

use crate::document::{Node, Scalar, Shape};
pub use crate::formats::common::values::is_true;

const BASE: &str = "n8n-nodes-base.";
const AI: &str = "@n8n/n8n-nodes-langchain.";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NodeType<'d> {
    Base(&'d str),
    Ai(&'d str),
    /// Of any other package.
    Foreign(&'d str),
}

/// A node as it is written. A parameter that equals its default is left out.
#[derive(Clone, Copy)]
pub struct Written<'d> {
    pub node: Node<'d>,
    pub kind: NodeType<'d>,
    pub version: f64,
    pub parameters: Option<Node<'d>>,
}

pub fn number(node: Node) -> Option<f64> {
    if let Shape::Scalar(Scalar::Number(number)) = node.shape() { Some(number) } else { None }
}

impl<'d> NodeType<'d> {
    pub fn named(name: &'d str) -> Self {
        name.strip_prefix(BASE)
            .map(Self::Base)
            .or_else(|| name.strip_prefix(AI).map(Self::Ai))
            .unwrap_or(Self::Foreign(name))
    }
}

impl<'d> Written<'d> {
    pub fn of(node: Node<'d>) -> Self {
        let kind = NodeType::named(node.get("type").map_or("", Node::spelling));
        Self {
            node,
            kind,
            version: node.get("typeVersion").and_then(|version| version.spelling().parse().ok()).unwrap_or(1.0),
            parameters: node.get("parameters"),
        }
    }

    /// By keys with `/` between them.
    pub fn get(self, path: &str) -> Option<Node<'d>> {
        path.split('/').try_fold(self.parameters?, Node::get).filter(|value| !value.is_null())
    }

    pub fn word(self, path: &str, default: &'d str) -> &'d str {
        self.get(path).map_or(default, Node::spelling)
    }

    pub fn is_set(self, path: &str) -> bool {
        is_true(self.get(path))
    }

    /// Set, or left to an expression.
    pub fn may_be_set(self, path: &str) -> bool {
        self.is_set(path) || self.is_computed(path)
    }

    pub fn is_computed(self, path: &str) -> bool {
        self.word(path, "").starts_with('=')
    }

    pub fn items(self, path: &str) -> impl ExactSizeIterator<Item = Node<'d>> + Clone + use<'d> {
        self.get(path).filter(|list| list.is_list()).unwrap_or(self.node).items()
    }

    pub fn name(self) -> &'d str {
        let (NodeType::Base(name) | NodeType::Ai(name) | NodeType::Foreign(name)) = self.kind;
        name
    }

    pub fn is_disabled(self) -> bool {
        is_true(self.node.get("disabled"))
    }

    pub fn is_trigger(self) -> bool {
        self.name().ends_with("Trigger")
            || matches!(self.kind, NodeType::Base("webhook" | "cron" | "interval" | "emailReadImap" | "start"))
    }

    pub fn on_error(self) -> &'d str {
        let old = if is_true(self.node.get("continueOnFail")) { "continueRegularOutput" } else { "stopWorkflow" };
        self.node.get("onError").map_or(old, Node::spelling)
    }

    /// Its prompt is its `text`, or else its input's `chatInput`.
    pub fn chooses_prompt(self) -> bool {
        match self.kind {
            NodeType::Ai("agent" | "chainRetrievalQa") => self.version >= 1.3,
            NodeType::Ai("chainLlm") => self.version >= 1.4,
            _ => false,
        }
    }

    /// Its session is its `sessionKey`, or else its input's `sessionId`.
    pub fn chooses_session(self) -> bool {
        match self.kind {
            NodeType::Ai("memoryBufferWindow" | "memoryRedisChat") => self.version >= 1.2,
            kind => matches!(kind, NodeType::Ai("memoryPostgresChat" | "memoryMongoDbChat")),
        }
    }

    /// The output of Loop Over Items that gives a batch.
    pub fn loop_output(self) -> Option<u32> {
        (self.kind == NodeType::Base("splitInBatches")).then_some(u32::from(self.version >= 3.0))
    }
}
