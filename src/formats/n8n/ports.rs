//! A node's inputs and outputs. Main ones go by their numbers, and those for parts by their type.

use std::sync::{Arc, LazyLock, Mutex};

use rustc_hash::FxHashMap;

use super::connections::MAIN;
use super::kinds::{NodeType, Written, is_true, number};
use super::parts::{PARTS, Parts};
use crate::document::Node;
use crate::host::{Catalogue, Port, Ports, Unlisted, When};

/// With more, a node's outputs count as unknown.
const MOST_OUTPUTS: usize = 1_000;
/// Outlines whose ports are kept for the next node.
const KEPT_OUTLINES: usize = 256;
/// Longer labels are written by users, and would fill the cache.
const KEPT_LABEL_BYTES: usize = 5;

/// All that a node's ports depend on.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Outline {
    /// The label of each main output, if their number is known.
    pub outputs: Option<Vec<String>>,
    has_error_output: bool,
    /// Its one output may stay empty.
    filters: bool,
    inputs: usize,
    pub supplies: Option<Parts>,
    takes: Parts,
    needs: Parts,
    /// Those of which it takes one only.
    single: Parts,
    has_fallback: bool,
}

impl Outline {
    pub fn of(node: Written, description: Option<Node>) -> Self {
        let (is_ai, supplies) = (matches!(node.kind, NodeType::Ai(_)), node.supplies());
        let is_limited = is_ai && supplies.is_some() && node.name() != "modelSelector";
        let mut outline = Self {
            outputs: if supplies.is_some_and(|parts| !parts.is_empty()) {
                Some(Vec::new())
            } else {
                main_outputs(node)
            },
            has_error_output: node.on_error() == "continueErrorOutput",
            filters: node.kind == NodeType::Base("filter"),
            inputs: match node.kind {
                NodeType::Base("merge" | "compareDatasets") => count(node, "numberInputs", 2).unwrap_or(2),
                _ => 1,
            },
            supplies,
            takes: Parts::all().when(is_ai || supplies.is_none() || node.name() == "evaluation"),
            needs: node.needs(),
            single: (Parts::all() - Parts::TOOL).when(is_limited),
            has_fallback: node.may_be_set("needsFallback"),
        };
        description.filter(|_| supplies.is_none()).inspect(|&description| outline.settle(description));
        if node.is_disabled() {
            (outline.outputs, outline.has_error_output, outline.filters) = (Some(vec![String::new()]), false, false);
        }
        outline
    }

    /// A description's lists tell what the type's name does not. A text of JavaScript in their place tells nothing.
    fn settle(&mut self, description: Node) {
        let sort = |port: Node| Parts::named(port.get("type").unwrap_or(port).spelling());
        if let Some(outputs) = description.get("outputs").filter(|outputs| outputs.is_list()) {
            let mains = outputs.items().filter(|port| port.get("type").unwrap_or(*port).spelling() == MAIN);
            (self.outputs, self.supplies) =
                (Some(mains.map(|_| String::new()).collect()), Some(outputs.items().map(sort).collect()));
        }
        for input in description.get("inputs").into_iter().flat_map(Node::items) {
            self.needs |= sort(input).when(is_true(input.get("required")));
            self.single |= sort(input).when(input.get("maxConnections").and_then(number) == Some(1.0));
        }
    }

    /// Most nodes have the same few.
    pub fn ports(&self) -> Arc<Ports> {
        static KEPT: LazyLock<Mutex<FxHashMap<Outline, Arc<Ports>>>> = LazyLock::new(Mutex::default);
        let Ok(mut kept) = KEPT.try_lock() else { return Arc::new(self.build()) };
        kept.get(self).cloned().unwrap_or_else(|| {
            let ports = Arc::new(self.build());
            if kept.len() < KEPT_OUTLINES
                && self.outputs.iter().flatten().all(|label| label.len() <= KEPT_LABEL_BYTES)
                && ports.outputs.items().len() <= PARTS.len()
            {
                kept.insert(self.clone(), ports.clone());
            }
            ports
        })
    }

    fn build(&self) -> Ports {
        let (mut inputs, mut outputs) = (Catalogue::default(), Catalogue::default());
        (0..self.inputs.max(1)).for_each(|input| inputs.insert(&input.to_string(), Port::default()));
        let error = (self.has_error_output
            && self.outputs.as_ref().is_some_and(|all| !all.is_empty() || self.supplies == Some(Parts::empty())))
        .then_some("error");
        let labels: Vec<_> =
            self.outputs.as_ref().map_or(vec![""], |all| all.iter().map(String::as_str).chain(error).collect());
        for (place, label) in (0..).zip(&labels) {
            // With several items, any of the outputs may be taken in one run.
            let when = if labels.len() > 1 || self.filters { When::Independent(place) } else { When::Always };
            let is_opaque = error.is_some() && place as usize + 1 == labels.len();
            outputs.insert(
                &place.to_string(),
                Port { label: (!label.is_empty()).then(|| (*label).to_owned()), when, is_opaque, ..Port::default() },
            );
        }
        for (name, label) in PARTS {
            let (sort, port) =
                (Parts::named(name), Port { label: Some(label.to_owned()), attaches: true, ..Port::default() });
            if self.supplies.is_some_and(|parts| parts.contains(sort)) {
                outputs.insert(name, port.clone());
            }
            if self.takes.contains(sort) {
                let max_edges =
                    self.single.contains(sort).then_some(1 + u32::from(sort == Parts::MODEL && self.has_fallback));
                inputs.insert(name, Port { is_required: self.needs.contains(sort), max_edges, ..port });
            }
        }
        let mut ports =
            Ports::new(inputs, outputs, if self.outputs.is_some() { Unlisted::Gone } else { Unlisted::Taken });
        ports.lists_parts = self.supplies.is_some();
        ports
    }
}

/// `None` if it is computed.
fn count(node: Written, path: &str, default: usize) -> Option<usize> {
    node.get(path).map_or(Some(default), |count| Some(number(count)? as usize)).filter(|&count| count <= MOST_OUTPUTS)
}

fn main_outputs(node: Written) -> Option<Vec<String>> {
    let named = |labels: &[&str]| labels.iter().map(|&label| label.to_owned()).collect::<Vec<_>>();
    let unnamed = |count| vec![String::new(); count];
    let listed = |path, key: &str| {
        node.items(path).map(|entry| entry.get(key).map_or("", Node::spelling).to_owned()).collect::<Vec<_>>()
    };
    let with =
        |labels: Vec<String>, has_more: bool, more: &str| [labels, named(&[more][..usize::from(has_more)])].concat();
    Some(match node.kind {
        NodeType::Base("if") => named(&["true", "false"]),
        NodeType::Base("switch") => match node.word("mode", "rules") {
            _ if node.version < 2.0 => unnamed(4),
            "expression" => {
                unnamed(count(node, if node.version < 3.0 { "outputsAmount" } else { "numberOutputs" }, 4)?)
            }
            "rules" if node.version < 3.0 => listed("rules/rules", "outputKey"),
            "rules" => {
                let rules =
                    if node.get("rules/values").is_some() { listed("rules/values", "outputKey") } else { unnamed(1) };
                with(rules, node.word("options/fallbackOutput", "") == "extra", "Fallback")
            }
            _ => return None,
        },
        NodeType::Base("splitInBatches") => named(if node.version >= 3.0 {
            &["done", "loop"]
        } else if node.version >= 2.0 {
            &["loop", "done"]
        } else {
            &["loop"]
        }),
        NodeType::Ai("textClassifier") => {
            with(listed("categories/categories", "category"), node.word("options/fallback", "") == "other", "Other")
        }
        NodeType::Ai("sentimentAnalysis")
            if node.is_computed("options/categories") && node.word("options/categories", "").contains("{{") =>
        {
            return None;
        }
        NodeType::Ai("sentimentAnalysis") => node
            .word("options/categories", "Positive, Neutral, Negative")
            .split(',')
            .map(|word| word.trim().to_owned())
            .collect(),
        NodeType::Base("webhook") if node.is_set("multipleMethods") => {
            match node.get("httpMethod").filter(|methods| methods.is_list()) {
                Some(methods) => methods.items().map(|method| method.spelling().to_owned()).collect(),
                None => named(&["GET", "POST"]),
            }
        }
        NodeType::Base("compareDatasets") => named(&["In A only", "Same", "Different", "In B only"]),
        NodeType::Base("stopAndError") | NodeType::Ai("mcpTrigger") => Vec::new(),
        NodeType::Foreign(_)
        | NodeType::Ai("code" | "guardrails")
        | NodeType::Base("evaluation" | "respondToWebhook" | "dynamicCredentialCheck") => return None,
        _ => unnamed(1),
    })
}
