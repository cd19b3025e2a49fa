//! The report as users get it. These types are the wire format, and stand apart from the internal ones.

mod assemble;
mod credentials;
mod fixes;
mod locations;
mod summary;
mod suppressions;
mod unchecked;
mod verdicts;

pub(crate) use assemble::{masked, of_unreadable, of_verdicts};
pub(crate) use credentials::Credentials;
pub(crate) use locations::locations;
use serde::{Deserialize, Serialize};
pub use summary::summarize;
#[cfg(feature = "cli")]
pub(crate) use summary::summarize_first;
pub(crate) use unchecked::blind_spots;
pub(crate) use verdicts::{Extent, verdicts};

use crate::edit::Edit;
use crate::formats::Format;
use crate::workflow::Severity;

/// The verdict on one workflow.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Report {
    /// No issue is an error, gaps included.
    pub ok: bool,
    /// None when the document could not be read.
    pub format: Option<Format>,
    /// What could not be checked: parts of the environment that were absent, and what is past flowvet's reach.
    pub unchecked: Vec<String>,
    /// The same, each with its reason.
    #[serde(default, rename = "blindSpots")]
    pub blind_spots: Vec<BlindSpot>,
    /// In the order of the document.
    pub issues: Vec<Issue>,
    /// The issues that a suppression took out of `issues`.
    #[serde(default)]
    pub suppressed: Vec<Suppressed>,
    /// How many issues were left out, past the limit on one report.
    #[serde(default)]
    pub omitted: usize,
}

/// Something that could not be checked.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct BlindSpot {
    /// As `unchecked` lists it.
    pub name: String,
    /// Why, in one sentence.
    pub message: String,
    /// How many steps it concerns.
    pub steps: usize,
    /// The name is a key of the environment, which would let it be checked.
    #[serde(rename = "needsEnvironment")]
    pub needs_environment: bool,
}

/// One fault.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Issue {
    /// Unique in the report, and the same after unrelated edits.
    pub key: String,
    /// The rule's id.
    #[cfg_attr(test, ts(type = "RuleId"))]
    pub rule: String,
    /// After the config.
    pub severity: Severity,
    /// An error that a new tool would mend.
    pub gap: bool,
    /// The id of the innermost step at fault.
    pub step: Option<String>,
    /// That step's ids from the top level down, since bodies may reuse an id.
    pub step_path: Vec<String>,
    /// The offending name.
    pub subject: Option<String>,
    /// One plain sentence.
    pub message: String,
    /// The technical half.
    pub detail: Option<String>,
    /// What to do.
    pub suggestion: Option<String>,
    /// A JSON Pointer into the document.
    pub path: String,
    /// The words at fault within the text at `path`, in UTF-16 units. None if it is the whole value.
    #[serde(default)]
    pub range: Option<(u32, u32)>,
    /// None for a workflow that was given as an object.
    pub location: Option<Location>,
    /// Edits that a program can apply.
    pub fixes: Vec<Fix>,
}

/// An issue that does not count.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Suppressed {
    /// As it would have been reported.
    #[serde(flatten)]
    pub issue: Issue,
    /// As the suppression gives it.
    pub reason: Option<String>,
}

/// A stretch of the source. Lines and columns count from 1, in UTF-16 units, and the end is exclusive.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Location {
    pub file: Option<String>,
    pub line: u32,
    pub column: u32,
    pub end_line: u32,
    pub end_column: u32,
}

/// A change that removes an issue.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Fix {
    /// For a button.
    pub title: String,
    /// It guesses nothing about what the author meant.
    pub safe: bool,
    /// To be applied together, to the workflow that the report is of.
    pub edits: Vec<Edit>,
}

impl Report {
    /// Of a document that could not be read, before its issues are added.
    pub(crate) fn refused() -> Self {
        Self {
            ok: false,
            format: None,
            unchecked: Vec::new(),
            blind_spots: Vec::new(),
            issues: Vec::new(),
            suppressed: Vec::new(),
            omitted: 0,
        }
    }

    /// The errors that are not gaps.
    pub fn errors(&self) -> impl Iterator<Item = &Issue> {
        self.issues.iter().filter(|issue| issue.severity == Severity::Error && !issue.gap)
    }

    /// It is a canvas whose kinds nothing describes, so that little but its edges was looked at.
    pub fn is_barely_checked(&self) -> bool {
        self.unchecked.iter().any(|name| name == crate::host::Part::Canvas.name())
    }

    /// The errors that a new tool would mend.
    pub fn gaps(&self) -> impl Iterator<Item = &Issue> {
        self.issues.iter().filter(|issue| issue.gap)
    }

    /// What runs, but probably not as meant.
    pub fn warnings(&self) -> impl Iterator<Item = &Issue> {
        self.issues.iter().filter(|issue| issue.severity == Severity::Warning)
    }

    /// Remarks.
    pub fn info(&self) -> impl Iterator<Item = &Issue> {
        self.issues.iter().filter(|issue| issue.severity == Severity::Info)
    }
}
