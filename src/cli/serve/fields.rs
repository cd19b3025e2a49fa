//! The keys of a request's body. Values stay raw, so that the engine's own parser is the one that reads them.

use crate::document::likely_cause;
use crate::{Config, Environment, Options};
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use super::reply::Problem;

/// A longer unknown key is no misspelling, and could be a secret.
const LONGEST_QUOTED_KEY: usize = 14;

pub struct Fields<'body>(Vec<(String, &'body RawValue)>);

impl<'body> Fields<'body> {
    pub fn parse(body: &'body str, known: &[&str]) -> Result<Self, Problem> {
        let mut reader = serde_json::Deserializer::from_str(body);
        // One pair more than there are keys must hold a fault, so the rest need not be kept.
        let pairs = reader.deserialize_map(FirstPairs(known.len() + 1));
        let pairs = pairs.and_then(|pairs| reader.end().map(|()| pairs)).map_err(|error| unreadable(body, &error))?;
        for (at, (key, _)) in pairs.iter().enumerate() {
            if !known.contains(&key.as_str()) {
                return Err(unknown_key("the body", key, known));
            }
            // Parsers differ on which one counts, so a host might store another workflow than was checked.
            if pairs[..at].iter().any(|(earlier, _)| earlier == key) {
                return Err(Problem::bad_request(format!("the body has \"{key}\" twice")));
            }
        }
        Ok(Self(pairs))
    }

    pub fn get(&self, key: &str) -> Option<&'body RawValue> {
        self.0.iter().find(|(known, _)| known == key).map(|&(_, value)| value)
    }

    pub fn required(&self, key: &str) -> Result<&'body RawValue, Problem> {
        self.get(key).ok_or_else(|| Problem::bad_request(format!("the body lacks \"{key}\"")))
    }

    pub fn options(&self) -> Result<Options, Problem> {
        let mut words = Map::new();
        for key in ["format", "file"] {
            let word = self.get(key).map(|raw| serde_json::from_str::<Option<String>>(raw.get())).transpose();
            let word = word.map_err(|_| Problem::bad_request(format!("{key} must be a string")))?;
            words.insert(key.to_owned(), word.flatten().into());
        }
        let mut options = Options::from_value(&Value::Object(words))?;
        if let Some(environment) = self.get("environment") {
            options.environment = Environment::parse(environment.get())?;
        }
        if let Some(config) = self.get("config") {
            options.config = Config::parse(config.get())?;
        }
        Ok(options)
    }
}

pub fn unknown_key(place: &str, key: &str, known: &[&str]) -> Problem {
    let is_word = key.len() <= LONGEST_QUOTED_KEY && key.bytes().all(|byte| byte.is_ascii_alphabetic());
    let which = if is_word { format!("the unknown key \"{key}\"") } else { "an unknown key".to_owned() };
    let known = if known.is_empty() { "none".to_owned() } else { known.join(", ") };
    Problem::bad_request(format!("{place} has {which}; it takes {known}"))
}

fn unreadable(body: &str, error: &serde_json::Error) -> Problem {
    // Only this kind of serde's messages quotes the value.
    if error.is_data() {
        return Problem::bad_request("the body must be a JSON object");
    }
    if body.trim().is_empty() {
        return Problem::bad_request("the body is not JSON: it is empty");
    }
    let line = body.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
    let is_comment = matches!(line.as_bytes().get(error.column().saturating_sub(1)..), Some([b'/', b'/' | b'*', ..]));
    let hint = if is_comment { "; JSON does not allow comments".to_owned() } else { likely_cause(body, error.line()) };
    Problem::bad_request(format!("the body is not JSON: {error}{hint}"))
}

struct FirstPairs(usize);

impl<'body> Visitor<'body> for FirstPairs {
    type Value = Vec<(String, &'body RawValue)>;

    fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("an object")
    }

    fn visit_map<Pairs: MapAccess<'body>>(self, mut all: Pairs) -> Result<Self::Value, Pairs::Error> {
        let mut kept = Vec::new();
        while let Some(pair) = all.next_entry()? {
            if kept.len() < self.0 {
                kept.push(pair);
            }
        }
        Ok(kept)
    }
}
