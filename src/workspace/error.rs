//! Why a file cannot be used.

use std::fmt::Display;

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
