//! What the formats of a report share.

use std::path::{Component, Path, PathBuf};

use crate::workspace::Subject;
use crate::{Issue, Options, Report};

use crate::cli::output::terminal::printable;

/// A report, with what it is of.
pub struct Verdict<'a> {
    pub subject: &'a Subject,
    pub options: &'a Options,
    pub report: &'a Report,
    /// The report's `ok`, unless warnings are denied.
    pub accepted: bool,
}

/// The message, the detail and the suggestion, a line each.
pub fn full_message(issue: &Issue) -> String {
    let parts = [Some(&issue.message), issue.detail.as_ref(), issue.suggestion.as_ref()];
    parts.into_iter().flatten().map(|part| printable(part)).collect::<Vec<_>>().join("\n")
}

/// As code hosts match a path to a repository's file: from the current folder if it is inside that, with `/`.
pub fn portable_path(file: &str) -> String {
    let path = Path::new(file);
    let inside = std::env::current_dir().ok().and_then(|current| path.strip_prefix(current).ok());
    let path: PathBuf = inside.unwrap_or(path).components().filter(|part| *part != Component::CurDir).collect();
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}
