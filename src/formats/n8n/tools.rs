//! `$fromAI(key, description, type)`, which declares an argument that the model fills in.

use rustc_hash::FxHashMap;

use super::node::NodeLowering;
use super::parts::Parts;
use super::syntax::Tokens;
use crate::base::text::quoted;
use crate::document::{Node, Span};
use crate::workflow::{Change, Finding, Flaw};

const LONGEST_KEY: usize = 64;
const TYPES: [&str; 4] = ["string", "number", "boolean", "json"];

/// Those of one node so far: by key, the description and the type.
#[derive(Default)]
pub struct Arguments(FxHashMap<String, (String, String)>);

impl Arguments {
    pub fn check(&mut self, node: &mut NodeLowering, value: Node, tokens: &Tokens) {
        let is_call =
            |&at: &usize| matches!(tokens.word(at), "$fromAI" | "$fromAi" | "$fromai") && tokens.word(at + 1) == "(";
        for at in (0..tokens.all.len()).filter(is_call) {
            if node.supplies == Some(Parts::empty()) {
                let finding = Finding::new(
                    value.words(tokens.all[at].span),
                    format!("{} is not a tool, so no model fills in its $fromAI.", node.title()),
                );
                node.step.refuse_run(
                    Flaw::OutOfScope,
                    finding
                        .about("$fromAI")
                        .suggest("Give the value another way, or attach the node to an agent as a tool.")
                        .doubtful(true),
                );
            } else if node.written.name().ends_with("Tool") || node.written.name() == "toolWorkflow" {
                self.declare(node, value, tokens, at + 2);
            }
        }
    }

    fn declare(&mut self, node: &mut NodeLowering, value: Node, tokens: &Tokens, first: usize) {
        let is_whole = |&at: &usize| matches!(tokens.word(at + 1), "," | ")");
        let places = std::iter::successors(Some(first), |&at| (tokens.word(at + 1) == ",").then_some(at + 2));
        let given: Vec<_> = places.map_while(|at| tokens.text_at(Some(at).filter(is_whole)?)).take(3).collect();
        let Some((key, span)) = given.first() else { return };
        let is_complete = given.len() == 3 || tokens.word(first + 2 * given.len() - 1) == ")";
        let description = given.get(1).map_or(String::new(), |(text, _)| text.clone());
        let sort = given.get(2).map_or(TYPES[0].to_owned(), |(text, _)| text.to_lowercase());
        let is_allowed = |c: char| c.is_ascii_alphanumeric() || "_-".contains(c);
        let mut refuse = |span: Span, complaint: &str, advice: &str, change: Option<Change>| {
            let finding = Finding::new(
                value.words(span),
                format!("{} asks the model for {}, {complaint}.", node.title(), quoted(key)),
            );
            let finding = finding.about(key).detail("the agent fails before it calls the model").suggest(advice);
            node.step.refuse_run(
                Flaw::InvalidSchema,
                change.into_iter().fold(finding, |finding, change| finding.guess("Write it with underscores", change)),
            );
        };
        if !(1..=LONGEST_KEY).contains(&key.len()) || !key.chars().all(is_allowed) {
            let is_mendable = key.is_ascii() && (1..=LONGEST_KEY).contains(&key.len());
            let change =
                is_mendable.then(|| Change::Respell(vec![(value.words(*span), key.replace(|c| !is_allowed(c), "_"))]));
            refuse(*span, "which is not a valid key", "Use 1 to 64 letters, digits, underscores and hyphens.", change);
        } else if !TYPES.contains(&sort.as_str()) {
            refuse(
                given[2].1,
                "of a type that it cannot give",
                "Choose \"string\", \"number\", \"boolean\" or \"json\".",
                None,
            );
        } else if is_complete
            && *self.0.entry(key.clone()).or_insert((description.clone(), sort.clone())) != (description, sort)
        {
            refuse(
                *span,
                "a second time with another description or type",
                "Use the same in both places, or another key.",
                None,
            );
        }
    }
}
