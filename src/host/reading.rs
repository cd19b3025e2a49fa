//! Reading the caller's options, with errors that name the key.

use serde_json::Value;

use crate::base::text::{excerpt, nearest, slip_for};
use crate::document::{Document, Parsed, Positions};

/// The caller's mistake in an environment, a config or other options.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OptionsError(pub(crate) String);

impl std::fmt::Display for OptionsError {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(&self.0)
    }
}

impl std::error::Error for OptionsError {}

/// YAML or JSON.
pub(crate) fn parse_value(what: &str, text: &str) -> Result<Value, OptionsError> {
    value_of(what, text.to_owned(), text)
}

/// YAML, or JSON as editors keep their settings in it: with comments and trailing commas.
pub(crate) fn parse_settings(what: &str, text: &str) -> Result<Value, OptionsError> {
    value_of(what, without_json_comments(text).unwrap_or_else(|| text.to_owned()), text)
}

/// `None` for YAML, in which `//` is text. Every other byte keeps its place.
fn without_json_comments(text: &str) -> Option<String> {
    let content = text.trim_start_matches(['\u{feff}', '{', '[', ' ', '\t', '\r', '\n']);
    let is_json =
        content.starts_with('/') || (content.starts_with('"') && text[..text.len() - content.len()].contains('{'));
    let mut json = is_json.then(|| text.replace('\r', "\n"))?;
    json_strip_comments::strip(&mut json).ok().map(|()| json)
}

fn value_of(what: &str, text: String, written: &str) -> Result<Value, OptionsError> {
    Ok(document_of(what, Document::parse(text), written)?.root().to_value())
}

/// YAML or JSON that holds raw data, and so may be larger than a workflow.
#[cfg(feature = "runtime")]
pub(crate) fn parse_data(what: &str, text: &str) -> Result<Document, OptionsError> {
    document_of(what, Document::parse_scaled(text.to_owned(), crate::base::limits::DATA_SCALE), text)
}

fn document_of(what: &str, parsed: Parsed, written: &str) -> Result<Document, OptionsError> {
    let parsed = parsed.map_err(|(_, error)| error);
    parsed.and_then(|document| document.first_near_miss().map_or(Ok(document), Err)).map_err(|error| {
        let (line, column) = Positions::new(written).at(written.floor_char_boundary(error.span.start as usize));
        OptionsError(format!("{what} is not YAML or JSON: {} (line {line}, column {column})", error.problem))
    })
}

/// A value of the caller's, with the way to it. Errors never quote the value, which may be a secret.
#[derive(Clone)]
pub(crate) struct Given<'v> {
    pub value: &'v Value,
    path: String,
}

impl<'v> Given<'v> {
    pub fn new(name: &str, value: &'v Value) -> Self {
        Self { value, path: name.to_owned() }
    }

    pub fn error(&self, complaint: &str) -> OptionsError {
        OptionsError(format!("{} {complaint}", self.path))
    }

    /// `null` counts as absent.
    pub fn get(&self, key: &str) -> Option<Self> {
        self.value.get(key).filter(|value| !value.is_null()).map(|value| self.child(key, value))
    }

    pub fn optional<T>(
        &self,
        key: &str,
        read: impl FnOnce(&Self) -> Result<T, OptionsError>,
    ) -> Result<Option<T>, OptionsError> {
        self.get(key).as_ref().map(read).transpose()
    }

    pub fn required(&self, key: &str) -> Result<Self, OptionsError> {
        self.get(key).ok_or_else(|| self.child(key, self.value).error("is missing"))
    }

    pub fn required_text(&self, key: &str) -> Result<String, OptionsError> {
        self.required(key)?.text()
    }

    pub fn count(&self) -> Result<u32, OptionsError> {
        self.value
            .as_u64()
            .and_then(|count| count.try_into().ok())
            .ok_or_else(|| self.error("must be a whole number, 0 or more"))
    }

    pub fn text(&self) -> Result<String, OptionsError> {
        self.value.as_str().map(str::to_owned).ok_or_else(|| self.error("must be a string"))
    }

    pub fn boolean(&self) -> Result<bool, OptionsError> {
        self.value.as_bool().ok_or_else(|| self.error("must be true or false"))
    }

    pub fn texts(&self) -> Result<Vec<String>, OptionsError> {
        self.items()?.iter().map(Self::text).collect()
    }

    pub fn schema(&self) -> Result<&'v Value, OptionsError> {
        let is_schema = self.value.is_object() || self.value.is_boolean();
        is_schema.then_some(self.value).ok_or_else(|| self.error("must be a JSON Schema"))
    }

    pub fn items(&self) -> Result<Vec<Self>, OptionsError> {
        let items = self.value.as_array().ok_or_else(|| self.error("must be a list"))?;
        Ok(items.iter().enumerate().map(|(at, value)| Self { value, path: format!("{}[{at}]", self.path) }).collect())
    }

    pub fn pairs(&self) -> Result<Vec<(&'v str, Self)>, OptionsError> {
        Ok(self.object()?.iter().map(|(key, value)| (key.as_str(), self.child(key, value))).collect())
    }

    pub fn object(&self) -> Result<&'v serde_json::Map<String, Value>, OptionsError> {
        self.value.as_object().ok_or_else(|| self.error("must be an object"))
    }

    /// A misspelled key would silently switch checks off. Keys such as `$schema` and `_comment` are let through.
    pub fn only_keys(&self, known: &[&str]) -> Result<(), OptionsError> {
        let is_stray = |key: &str| !known.contains(&key) && !key.starts_with(['$', '_']);
        match self.object()?.iter().find(|(key, _)| is_stray(key)) {
            None => Ok(()),
            Some((key, value)) => Err(self.child(key, value).error(&match nearest(key, known.iter().copied()) {
                Some(meant) => format!("is not a known key; did you mean \"{meant}\"?"),
                None => format!("is not a known key; the keys are {}", known.join(", ")),
            })),
        }
    }

    /// For an object that may hold other programs' keys: refuses only a slip for one of ours that it lacks.
    pub fn no_slips_for(&self, known: &[&str]) -> Result<(), OptionsError> {
        let object = self.object()?;
        let lacking = || known.iter().copied().filter(|key| !object.contains_key(*key));
        for (key, value) in object.iter().filter(|(key, _)| !key.starts_with(['$', '_'])) {
            if let Some(meant) = slip_for(key, lacking()) {
                return Err(self.child(key, value).error(&format!("is not a known key; did you mean \"{meant}\"?")));
            }
        }
        Ok(())
    }

    fn child(&self, key: &str, value: &'v Value) -> Self {
        Self { value, path: format!("{}.{}", self.path, excerpt(key)) }
    }
}
