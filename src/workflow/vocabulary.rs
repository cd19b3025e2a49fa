//! A format's own words, for messages. `{a}` and `{b}` in a phrase stand for what [`fill`] is given.

use super::Space;
use crate::base::text::{excerpt, quoted};
use crate::document::Node;

#[derive(Debug)]
pub struct Vocabulary {
    /// What its users call a step.
    pub step: &'static str,
    /// Its users know the ids, so a message gives one beside a label.
    pub shows_ids: bool,
    pub edges: &'static EdgeWords,
    /// What its editor calls the field of a step in which a value lies.
    pub field_of: for<'d> fn(step: Node<'d>, value: Node<'d>) -> Option<&'d str>,
    pub results: &'static ResultWords,
    /// What stands before a name of each space.
    pub namespaces: &'static [(Space, &'static str)],
    pub for_unknown_name: &'static str,
    /// Advice for an unknown name that ends in a certain way, or is one of some words.
    pub for_name_like: fn(&str) -> Option<&'static str>,
    pub for_literal_braces: &'static str,
    pub for_optional_input: &'static str,
    /// For a result that a branch may skip.
    pub for_skipped_result: &'static str,
    /// What happens to the secret `{a}` in a prompt.
    pub secret_in_prompt: &'static str,
    /// A brace that is written twice stands for itself.
    pub doubles_braces: bool,
}

/// How the order of steps is spoken of.
#[derive(Debug)]
pub struct EdgeWords {
    /// `{b}` has an edge from `{a}`.
    pub follows: &'static str,
    pub follows_already: &'static str,
    /// Advice, and the title of a fix, to put `{a}` before `{b}`.
    pub connect: &'static str,
    /// Goes on from "reads x, ": `{a}` is not before the reader.
    pub not_upstream: &'static str,
    pub cycle_of_one: &'static str,
    pub cycle_of_two: &'static str,
    pub cycle: &'static str,
    /// An edge from `{a}` to `{b}` would close one.
    pub would_cycle: &'static str,
    pub for_cycle: &'static str,
    pub for_after_end: &'static str,
    pub for_empty_end: &'static str,
    pub for_race: &'static str,
    pub none_at_all: &'static str,
    /// Where edges are written, for details.
    pub field: &'static str,
}

/// How a workflow says what it returns, for details and advice.
#[derive(Debug)]
pub struct ResultWords {
    /// The key under which that is written.
    pub field: &'static str,
    pub none_given: &'static str,
    /// `{a}` is the last step.
    pub for_none_given: &'static str,
    pub not_used: &'static str,
}

impl Vocabulary {
    /// `step "Draft" (llm_1)`.
    pub fn title(&self, id: Option<&str>, label: Option<&str>) -> String {
        let noun = self.step;
        match (id, label) {
            (Some(id), Some(label)) if self.shows_ids && id != label => {
                format!("{noun} {} ({})", quoted(label), excerpt(id))
            }
            _ => label.or(id).map_or_else(|| format!("an unnamed {noun}"), |name| format!("{noun} {}", quoted(name))),
        }
    }
}

/// Puts the parts in for `{a}` and `{b}`, in one pass, since a part may itself hold such braces.
pub fn fill(phrase: &str, parts: &[&str]) -> String {
    let (mut filled, mut rest) = (String::new(), phrase);
    while let Some(at) = rest.find('{') {
        let part = ["{a}", "{b}"].iter().zip(parts).find(|(mark, _)| rest[at..].starts_with(**mark));
        let (text, length) = part.map_or(("{", 1), |(mark, part)| (*part, mark.len()));
        filled.extend([&rest[..at], text]);
        rest = &rest[at + length..];
    }
    filled + rest
}
