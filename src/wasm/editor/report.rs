//! A report that JavaScript hands back, as far as a summary needs it. The rest may be missing.

use serde::Deserialize;

use crate::{BlindSpot, Issue, Location, Report, Severity};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct GivenReport {
    ok: bool,
    issues: Vec<GivenIssue>,
    #[serde(default)]
    unchecked: Vec<String>,
    #[serde(default)]
    blind_spots: Vec<BlindSpot>,
    #[serde(default)]
    omitted: usize,
}

#[derive(Deserialize)]
struct GivenIssue {
    rule: String,
    severity: Severity,
    #[serde(default)]
    gap: bool,
    message: String,
    detail: Option<String>,
    suggestion: Option<String>,
    #[serde(default)]
    path: String,
    location: Option<GivenLocation>,
}

#[derive(Deserialize)]
struct GivenLocation {
    line: u32,
}

impl From<GivenReport> for Report {
    fn from(GivenReport { ok, issues, unchecked, blind_spots, omitted }: GivenReport) -> Self {
        let issues = issues.into_iter().map(Issue::from).collect();
        Self { ok, issues, unchecked, blind_spots, omitted, ..Self::refused() }
    }
}

impl From<GivenIssue> for Issue {
    fn from(GivenIssue { rule, severity, gap, message, detail, suggestion, path, location }: GivenIssue) -> Self {
        let whole = |GivenLocation { line }| Location { file: None, line, column: 1, end_line: line, end_column: 1 };
        Self {
            key: String::new(),
            rule,
            severity,
            gap,
            step: None,
            step_path: Vec::new(),
            subject: None,
            message,
            detail,
            suggestion,
            path,
            range: None,
            location: location.map(whole),
            fixes: Vec::new(),
        }
    }
}
