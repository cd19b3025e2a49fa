//! Masks the credentials in data that is kept as a record: a run's traces, and the validation step's result.

use std::borrow::Cow;
use std::ops::Range;

use aho_corasick::{AhoCorasick, AhoCorasickKind, MatchKind};
use serde_json::Value;

use super::assignments::{Assignment, assignments, without_scheme};
use super::mask_also;
use super::names::names_credential;

/// A shorter one would be found in other words.
const SHORTEST_SOUGHT: usize = 4;

/// Masks what looks like a credential or is named as one, and certain texts wherever they turn up.
#[derive(Default)]
pub struct Masker(Option<AhoCorasick>);

impl Masker {
    pub fn seeking(credentials: &[String]) -> Self {
        let mut sought = credentials.iter().filter(|text| text.len() >= SHORTEST_SOUGHT).peekable();
        let mut builder = AhoCorasick::builder();
        builder.match_kind(MatchKind::LeftmostLongest).kind(Some(AhoCorasickKind::NoncontiguousNFA));
        Self(sought.peek().is_some().then(|| builder.build(sought).ok()).flatten())
    }

    pub fn text<'t>(&self, text: &'t str) -> Cow<'t, str> {
        let sought = self.0.iter().flat_map(|all| all.find_iter(text)).map(|found| found.range());
        mask_also(text, sought.chain(assigned(text)).collect())
    }

    pub fn value(&self, value: &Value) -> Value {
        let field = |(key, field): (&String, &Value)| {
            (
                self.text(key).into_owned(),
                if is_credential(name_of(value, key), field) { starred(field) } else { self.value(field) },
            )
        };
        match value {
            Value::String(text) => self.text(text).into(),
            Value::Array(items) => items.iter().map(|item| self.value(item)).collect(),
            Value::Object(fields) => fields.iter().map(field).collect(),
            _ => value.clone(),
        }
    }
}

/// Whether its name says so.
pub fn is_credential(name: &str, value: &Value) -> bool {
    match value {
        Value::String(text) => names_credential(name, text.len()),
        Value::Array(_) | Value::Object(_) => {
            name.eq_ignore_ascii_case("credentials") || name.eq_ignore_ascii_case("secrets")
        }
        _ => false,
    }
}

/// Adds the credentials in a value: all of its texts if it `is_secret`, and else those that are named as such.
pub fn gather(value: &Value, is_secret: bool, found: &mut Vec<String>) {
    match value {
        Value::String(text) if is_secret => found.push(without_scheme(text).to_owned()),
        Value::Array(items) => items.iter().for_each(|item| gather(item, is_secret, found)),
        Value::Object(fields) => {
            fields
                .iter()
                .for_each(|(key, field)| gather(field, is_secret || is_credential(name_of(value, key), field), found));
        }
        _ => {}
    }
}

/// The same shape, with stars for every text and number.
pub fn starred(value: &Value) -> Value {
    match value {
        Value::Null | Value::Bool(_) => value.clone(),
        Value::Array(items) => items.iter().map(starred).collect(),
        Value::Object(fields) => fields.iter().map(|(key, field)| (key.clone(), starred(field))).collect(),
        _ => "*".repeat(crate::base::value::text_of(value).chars().count()).into(),
    }
}

/// A header or a variable may come as `{ name, value }`.
fn name_of<'v>(object: &'v Value, key: &'v str) -> &'v str {
    let beside = (key == "value").then(|| object["name"].as_str().or(object["key"].as_str()));
    beside.flatten().unwrap_or(key)
}

/// Text goes on after a value here, so a bare one is a single word.
fn assigned(text: &str) -> impl Iterator<Item = Range<usize>> {
    let word_ends = ['&', ';', ',', '"', '\'', ' ', '\t', '\r', '\n'];
    // "The secret: patience."
    let is_prose =
        |one: &Assignment| one.may_be_prose && one.value.trim_end_matches('.').chars().all(char::is_alphabetic);
    assignments(text, &word_ends, |name| names_credential(name, usize::MAX))
        .into_iter()
        .filter(move |one| !is_prose(one) && names_credential(one.name, one.value.len()))
        .map(|one| one.range())
}
