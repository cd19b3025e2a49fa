//! How a call ends.

use std::fmt::Display;

/// The exit status, ordered so that the worst of several is their maximum.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Accepted = 0,
    Refused = 1,
    Failed = 2,
}

impl From<Status> for u8 {
    fn from(status: Status) -> Self {
        status as Self
    }
}

/// A fault of the call, as opposed to one in a workflow.
#[derive(Clone, PartialEq, Eq)]
pub struct Failure(String);

impl Display for Failure {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(&self.0)
    }
}

impl Failure {
    pub fn new(message: impl Display) -> Self {
        Self(message.to_string())
    }
}

impl From<crate::workspace::Error> for Failure {
    fn from(error: crate::workspace::Error) -> Self {
        Self::new(error)
    }
}

/// What a failure asks, if a candidate is spelled much like `name`.
pub fn did_you_mean<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<String> {
    crate::base::text::nearest(name, candidates).map(|meant| format!("did you mean \"{meant}\"?"))
}

pub fn accepts(report: &crate::Report, denies_warnings: bool) -> bool {
    report.ok && !(denies_warnings && report.warnings().next().is_some())
}
