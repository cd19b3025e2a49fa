//! Issues as the workflow commands that GitHub Actions shows as annotations.

use crate::{Issue, Severity};

use super::verdict::{Verdict, full_message, portable_path};
use crate::cli::output::terminal::printable;

pub fn render(Verdict { subject, report, .. }: &Verdict) -> String {
    // GitHub shows only the first few annotations.
    let issues = report.errors().chain(report.gaps()).chain(report.warnings()).chain(report.info());
    issues.map(|issue| annotation(&subject.name, issue)).collect::<Vec<_>>().join("\n")
}

fn annotation(name: &str, issue: &Issue) -> String {
    let level = match issue.severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Info => "notice",
    };
    let mut properties = format!("title=flowvet ({})", issue.rule);
    let mut place = name.to_owned();
    if let Some(at) = &issue.location {
        if let Some(file) = &at.file {
            place = portable_path(file);
            properties += &format!(",file={},line={},endLine={}", property(&place), at.line, at.end_line);
            // The runner takes columns only within one line.
            if at.line == at.end_line {
                properties += &format!(",col={},endColumn={}", at.column, at.end_column);
            }
        }
        place += &format!(":{}:{}", at.line, at.column);
    }
    // The job's log shows the message without the properties.
    format!("::{level} {properties}::{}: {}", data(&printable(&place)), data(&full_message(issue)))
}

fn data(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}

fn property(text: &str) -> String {
    data(&printable(text)).replace(':', "%3A").replace(',', "%2C")
}
