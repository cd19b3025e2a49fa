//! Why a file cannot be used, and what was probably meant.

use std::fmt::Display;

use crate::document::pasting_slip;

/// A file that cannot be read, or settings that are wrong. A fault in a workflow is a report instead.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(String);

impl Error {
    pub(super) fn new(message: impl Display) -> Self {
        Self(message.to_string())
    }

    pub(super) fn unreadable(name: &str, reason: impl Display) -> Self {
        Self(format!("cannot read {name}: {reason}"))
    }
}

impl Display for Error {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

/// The question to ask, if a candidate is spelled much like `name`.
#[cfg(feature = "cli")]
pub fn did_you_mean<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<String> {
    crate::base::text::nearest(name, candidates).map(|meant| format!("did you mean \"{meant}\"?"))
}

/// Words to follow another parser's complaint about a line, which counts from 1, or none.
pub fn likely_cause(text: &str, line: usize) -> String {
    let start = text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
    pasting_slip(text, start).map(|slip| format!("; {slip}")).unwrap_or_default()
}
