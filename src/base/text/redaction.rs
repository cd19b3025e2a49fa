//! Masks the credentials in data that is kept as a record: a run's traces, and the validation step's result.
//!
//! A needless mask loses data here, so names must match exactly, where a report also masks what is nearly a credential.

use std::borrow::Cow;
use std::ops::Range;

use aho_corasick::{AhoCorasick, AhoCorasickKind, MatchKind};
use serde_json::Value;

use super::folded;
use super::secrets::{self, KEY_ENDINGS, SHORT_KEYS};

/// These also name other things, such as a coin or a test's result, which are short.
const DOUBTFUL_NAMES: [&str; 4] = ["token", "cookie", "pass", "auth"];
const SHORTEST_DOUBTFUL: usize = 8;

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
        let ranges: Vec<_> = sought.chain(assigned(text)).collect();
        match secrets::mask(text) {
            Cow::Borrowed(_) => secrets::mask_ranges(text, ranges),
            Cow::Owned(_) => secrets::mask(&secrets::mask_ranges(text, ranges)).into_owned().into(),
        }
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

fn names_credential(name: &str, value_bytes: usize) -> bool {
    let name = folded(name);
    let is_doubtful = DOUBTFUL_NAMES.iter().any(|ending| name.ends_with(ending));
    (SHORT_KEYS.contains(&name.as_str()) || KEY_ENDINGS.iter().any(|ending| name.ends_with(ending)))
        && (!is_doubtful || value_bytes >= SHORTEST_DOUBTFUL)
}

/// The values in `?api_key=…`, `Password=…;` and `"token": "…"`, as URLs, connection strings, JSON and headers have them.
fn assigned(text: &str) -> Vec<Range<usize>> {
    let (mut found, mut passed) = (Vec::new(), 0);
    for (at, sign) in text.match_indices(['=', ':']) {
        let before = text[..at].trim_end_matches(['"', '\'']);
        let name =
            &before[before.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || c == '_' || c == '-').len()..];
        if at < passed || !names_credential(name, SHORTEST_DOUBTFUL) {
            continue;
        }
        let rest = text[at + 1..].trim_start_matches(' ');
        let (value, ends): (&str, &[char]) = match rest.split_at_checked(1) {
            Some(("\"", inside)) => (inside, &['"', '\n']),
            Some(("'", inside)) => (inside, &['\'', '\n']),
            _ => (without_scheme(rest), &['&', ';', ',', '"', '\'', ' ', '\t', '\r', '\n']),
        };
        let (start, word) = (text.len() - value.len(), &value[..value.find(ends).unwrap_or(value.len())]);
        // "The secret: patience."
        let is_prose =
            sign == ":" && value.len() == rest.len() && word.trim_end_matches('.').chars().all(char::is_alphabetic);
        found.extend((!is_prose && names_credential(name, word.len())).then_some(start..start + word.len()));
        passed = start + word.len();
    }
    found
}

fn without_scheme(header: &str) -> &str {
    header.strip_prefix("Bearer ").or(header.strip_prefix("Basic ")).unwrap_or(header)
}
