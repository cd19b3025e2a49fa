//! Named values within a text: `?api_key=…`, `Password=…;`, `"token": "…"` and `Authorization: …`, as URLs, connection
//! strings, JSON, YAML and headers have them.

use std::ops::Range;

use crate::base::text::is_word_character;

#[cfg_attr(not(feature = "runtime"), expect(dead_code, reason = "only a run's records tell the forms apart"))]
pub struct Assignment<'t> {
    pub name: &'t str,
    /// Without its quotes, and without `Bearer` or `Basic`.
    pub value: &'t str,
    pub start: usize,
    /// It stands bare after a colon, and so may be the rest of a sentence.
    pub may_be_prose: bool,
}

impl Assignment<'_> {
    pub fn range(&self) -> Range<usize> {
        self.start..self.start + self.value.len()
    }
}

/// Those whose name is wanted. A bare value after a colon ends at one of `bare_ends`.
pub fn assignments<'t>(text: &'t str, bare_ends: &[char], is_wanted: impl Fn(&str) -> bool) -> Vec<Assignment<'t>> {
    let mut found: Vec<Assignment> = Vec::new();
    for (at, sign) in text.match_indices([':', '=']) {
        if found.last().is_some_and(|last| at < last.range().end) {
            continue;
        }
        // A backslash stands before each quote of JSON that is itself in a string.
        let before = text[..at].trim_end_matches(['"', '\'', '\\']);
        let name = &before[before.trim_end_matches(|c| is_word_character(c) || c == '-').len()..];
        if name.is_empty() || !is_wanted(name) {
            continue;
        }
        let rest = text[at + 1..].trim_start_matches([' ', '\\']);
        let (value, ends): (_, &[char]) = match rest.split_at_checked(1) {
            Some(("\"", inside)) => (inside, &['"', '\n', '\r']),
            Some(("'", inside)) => (inside, &['\'', '\n', '\r']),
            _ if sign == "=" => (rest, &['"', '\'', '&', ';', ' ', '\t', '\n', '\r']),
            _ => (rest, bare_ends),
        };
        let value = without_scheme(value);
        found.push(Assignment {
            name,
            value: value.split(ends).next().unwrap_or_default(),
            start: text.len() - value.len(),
            may_be_prose: sign == ":" && value.len() == rest.len(),
        });
    }
    found
}

pub fn without_scheme(header: &str) -> &str {
    header.strip_prefix("Bearer ").or(header.strip_prefix("Basic ")).unwrap_or(header)
}
