//! The text of the caller's options, as a value.

use serde_json::Value;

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
    Ok(document_of(what, Document::parse(text.to_owned()), text)?.root().to_value())
}

/// YAML, or JSON as editors keep their settings in it: with comments and trailing commas.
pub(crate) fn parse_settings(what: &str, text: &str) -> Result<Value, OptionsError> {
    Ok(parse_settings_document(what, text)?.root().to_value())
}

pub(super) fn parse_settings_document(what: &str, text: &str) -> Result<Document, OptionsError> {
    document_of(what, Document::parse(without_json_comments(text).unwrap_or_else(|| text.to_owned())), text)
}

/// `None` for YAML, in which `//` is text. Every other byte keeps its place.
fn without_json_comments(text: &str) -> Option<String> {
    let content = text.trim_start_matches(['\u{feff}', '{', '[', ' ', '\t', '\r', '\n']);
    let is_json =
        content.starts_with('/') || (content.starts_with('"') && text[..text.len() - content.len()].contains('{'));
    let mut json = is_json.then(|| text.replace('\r', "\n"))?;
    json_strip_comments::strip(&mut json).ok().map(|()| json)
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
