//! The AI sub-nodes: which sort of part each node is, and which it needs.

use super::kinds::{NodeType, Written};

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

impl Written<'_> {
    /// The sorts of part that it is. `None` if that is not known.
    pub fn supplies(self) -> Option<Parts> {
        Some(match self.kind {
            NodeType::Foreign(_) | NodeType::Ai("code") => return None,
            NodeType::Ai(name) if name.starts_with("chatHub") => return None,
            _ if self.name().ends_with("Tool") => Parts::TOOL,
            NodeType::Ai(name) if name.starts_with("vectorStore") => match self.word("mode", "retrieve") {
                _ if name.ends_with("Insert") => Parts::empty(),
                _ if name.ends_with("Load") => Parts::STORE,
                _ if self.is_computed("mode") => return None,
                "retrieve" => Parts::STORE,
                "retrieve-as-tool" => Parts::TOOL,
                _ => Parts::empty(),
            },
            NodeType::Ai(name) => SUPPLIERS
                .into_iter()
                .find(|(start, _)| name.starts_with(start))
                .map_or(Parts::empty(), |(_, parts)| parts),
            NodeType::Base(_) => Parts::empty(),
        })
    }

    /// The parts without which it fails.
    pub fn needs(self) -> Parts {
        let NodeType::Ai(name) = self.kind else { return Parts::empty() };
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
}
