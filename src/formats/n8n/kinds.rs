//! What is known of a node's type without its description.

use crate::document::{Node, Scalar, Shape};
pub use crate::formats::common::values::is_true;

const BASE: &str = "n8n-nodes-base.";
const AI: &str = "@n8n/n8n-nodes-langchain.";

/// The types of connection by which parts are attached, with what the editor calls them.
pub const PARTS: [(&str, &str); 10] = [
    ("ai_languageModel", "Model"),
    ("ai_memory", "Memory"),
    ("ai_tool", "Tool"),
    ("ai_outputParser", "Output Parser"),
    ("ai_embedding", "Embedding"),
    ("ai_document", "Document"),
    ("ai_textSplitter", "Text Splitter"),
    ("ai_vectorStore", "Vector Store"),
    ("ai_retriever", "Retriever"),
    ("ai_reranker", "Reranker"),
];

bitflags::bitflags! {
    /// In the order of [`PARTS`].
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Parts: u16 {
        const MODEL = 1;
        const MEMORY = 1 << 1;
        const TOOL = 1 << 2;
        const PARSER = 1 << 3;
        const EMBEDDING = 1 << 4;
        const DOCUMENT = 1 << 5;
        const SPLITTER = 1 << 6;
        const STORE = 1 << 7;
        const RETRIEVER = 1 << 8;
        const RERANKER = 1 << 9;
    }
}

/// By the start of an AI type's name. The first that fits counts.
const SUPPLIERS: [(&str, Parts); 13] = [
    ("toolExecutor", Parts::empty()),
    ("tool", Parts::TOOL),
    ("lm", Parts::MODEL),
    ("modelSelector", Parts::MODEL),
    ("embeddings", Parts::EMBEDDING),
    ("memoryManager", Parts::empty()),
    ("memoryChatRetriever", Parts::empty()),
    ("memory", Parts::MEMORY),
    ("outputParser", Parts::PARSER),
    ("document", Parts::DOCUMENT),
    ("textSplitter", Parts::SPLITTER),
    ("retriever", Parts::RETRIEVER),
    ("reranker", Parts::RERANKER),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Type<'d> {
    Base(&'d str),
    Ai(&'d str),
    /// Of any other package.
    Foreign(&'d str),
}

/// A node as it is written. A parameter that equals its default is left out.
#[derive(Clone, Copy)]
pub struct Written<'d> {
    pub node: Node<'d>,
    pub kind: Type<'d>,
    pub version: f64,
    pub parameters: Option<Node<'d>>,
}

pub fn number(node: Node) -> Option<f64> {
    if let Shape::Scalar(Scalar::Number(number)) = node.shape() { Some(number) } else { None }
}

impl<'d> Type<'d> {
    pub fn named(name: &'d str) -> Self {
        name.strip_prefix(BASE)
            .map(Self::Base)
            .or_else(|| name.strip_prefix(AI).map(Self::Ai))
            .unwrap_or(Self::Foreign(name))
    }
}

impl Parts {
    pub fn named(name: &str) -> Self {
        PARTS
            .iter()
            .position(|(known, _)| *known == name)
            .map_or(Self::empty(), |place| Self::from_bits_retain(1 << place))
    }

    pub fn when(self, is_so: bool) -> Self {
        if is_so { self } else { Self::empty() }
    }
}

impl<'d> Written<'d> {
    pub fn of(node: Node<'d>) -> Self {
        let kind = Type::named(node.get("type").map_or("", Node::spelling));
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
        let (Type::Base(name) | Type::Ai(name) | Type::Foreign(name)) = self.kind;
        name
    }

    pub fn is_disabled(self) -> bool {
        is_true(self.node.get("disabled"))
    }

    pub fn is_trigger(self) -> bool {
        self.name().ends_with("Trigger")
            || matches!(self.kind, Type::Base("webhook" | "cron" | "interval" | "emailReadImap" | "start"))
    }

    pub fn on_error(self) -> &'d str {
        let old = if is_true(self.node.get("continueOnFail")) { "continueRegularOutput" } else { "stopWorkflow" };
        self.node.get("onError").map_or(old, Node::spelling)
    }

    /// The sorts of part that it is. `None` if that is not known.
    pub fn supplies(self) -> Option<Parts> {
        Some(match self.kind {
            Type::Foreign(_) | Type::Ai("code") => return None,
            Type::Ai(name) if name.starts_with("chatHub") => return None,
            _ if self.name().ends_with("Tool") => Parts::TOOL,
            Type::Ai(name) if name.starts_with("vectorStore") => match self.word("mode", "retrieve") {
                _ if name.ends_with("Insert") => Parts::empty(),
                _ if name.ends_with("Load") => Parts::STORE,
                _ if self.is_computed("mode") => return None,
                "retrieve" => Parts::STORE,
                "retrieve-as-tool" => Parts::TOOL,
                _ => Parts::empty(),
            },
            Type::Ai(name) => SUPPLIERS
                .into_iter()
                .find(|(start, _)| name.starts_with(start))
                .map_or(Parts::empty(), |(_, parts)| parts),
            Type::Base(_) => Parts::empty(),
        })
    }

    /// The parts without which it fails.
    pub fn needs(self) -> Parts {
        let Type::Ai(name) = self.kind else { return Parts::empty() };
        match name {
            "agent" | "agentTool" | "chainLlm" | "informationExtractor" | "textClassifier" | "sentimentAnalysis" => {
                Parts::MODEL
            }
            "chainSummarization" => {
                Parts::MODEL
                    | Parts::DOCUMENT.when(self.version == 1.0 || self.word("operationMode", "") == "documentLoader")
            }
            "chainRetrievalQa" | "retrieverMultiQuery" | "retrieverContextualCompression" => {
                Parts::MODEL | Parts::RETRIEVER
            }
            "retrieverVectorStore" => Parts::STORE,
            "toolVectorStore" => Parts::STORE | Parts::MODEL,
            "documentDefaultDataLoader" => {
                Parts::SPLITTER.when(self.version == 1.0 || self.word("textSplittingMode", "") == "custom")
            }
            "outputParserAutofixing" => Parts::MODEL | Parts::PARSER,
            "outputParserStructured" => Parts::MODEL.when(self.is_set("autoFix")),
            "memoryManager" | "memoryChatRetriever" => Parts::MEMORY,
            "chatTrigger" => {
                Parts::MEMORY.when(self.is_set("public") && self.word("options/loadPreviousSession", "") == "memory")
            }
            _ if name.starts_with("vectorStore") => {
                let (mode, is_insertion) = (self.word("mode", "retrieve"), name.ends_with("Insert"));
                let searches = !is_insertion && matches!(mode, "load" | "retrieve" | "retrieve-as-tool");
                Parts::EMBEDDING
                    | Parts::DOCUMENT.when(is_insertion || mode == "insert")
                    | Parts::RERANKER.when(searches && self.is_set("useReranker"))
            }
            _ => Parts::empty(),
        }
    }

    /// Its prompt is its `text`, or else its input's `chatInput`.
    pub fn chooses_prompt(self) -> bool {
        match self.kind {
            Type::Ai("agent" | "chainRetrievalQa") => self.version >= 1.3,
            Type::Ai("chainLlm") => self.version >= 1.4,
            _ => false,
        }
    }

    /// Its session is its `sessionKey`, or else its input's `sessionId`.
    pub fn chooses_session(self) -> bool {
        match self.kind {
            Type::Ai("memoryBufferWindow" | "memoryRedisChat") => self.version >= 1.2,
            kind => matches!(kind, Type::Ai("memoryPostgresChat" | "memoryMongoDbChat")),
        }
    }

    /// The output of Loop Over Items that gives a batch.
    pub fn loop_output(self) -> Option<u32> {
        (self.kind == Type::Base("splitInBatches")).then_some(u32::from(self.version >= 3.0))
    }
}
