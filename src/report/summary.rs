//! A report as compact text.

use super::{Issue, Report};
use crate::base::text::counted;

/// The report in a few lines, for a log or for a model that must repair the workflow.
pub fn summarize(report: &Report) -> String {
    summarize_first(report, usize::MAX, None)
}

/// The same, listing only the gravest issues. `refusal` is a reason to refuse a report that has no errors.
pub(crate) fn summarize_first(report: &Report, most: usize, refusal: Option<&str>) -> String {
    let groups: [(&str, Vec<&Issue>); 4] = [
        ("error", report.errors().collect()),
        ("gap", report.gaps().collect()),
        ("warning", report.warnings().collect()),
        ("note", report.info().collect()),
    ];
    let count = |(word, issues): &(&str, Vec<_>)| counted(issues.len(), word);
    let counts: Vec<_> = groups.iter().filter(|(_, issues)| !issues.is_empty()).map(count).collect();
    let counts = if counts.is_empty() { "no issues".to_owned() } else { counts.join(", ") };
    let mut lines = vec![match report.ok {
        true if let Some(reason) = refusal => format!("Refused, since {reason}: {counts}."),
        true if report.is_barely_checked() => format!("Mostly not checked: {counts} in its edges and ids."),
        true => format!("Accepted: {counts}."),
        false => format!("Refused: {counts}."),
    }];
    lines.extend(groups.iter().flat_map(|(word, issues)| issues.iter().map(|issue| line(word, issue))).take(most));
    let omitted = report.omitted + report.issues.len().saturating_sub(most);
    if omitted > 0 {
        lines.push(format!("{omitted} more issues are left out."));
    }
    if !report.unchecked.is_empty() {
        let reasons: String = report.blind_spots.iter().map(|spot| format!(" {}", spot.message)).collect();
        lines.push(format!("Not checked: {}.{reasons}", report.unchecked.join(", ")).replace(char::is_control, " "));
    }
    lines.join("\n")
}

fn line(word: &str, issue: &Issue) -> String {
    let mut line = format!("- {word} [{}]", issue.rule);
    if !issue.path.is_empty() {
        line += &format!(" at {}", issue.path);
    }
    if let Some(location) = &issue.location {
        line += &format!(" (line {})", location.line);
    }
    line += &format!(": {}", issue.message);
    line.extend(issue.detail.iter().map(|detail| format!(" ({detail})")));
    line.extend(issue.suggestion.iter().map(|suggestion| format!(" {suggestion}")));
    line.replace(char::is_control, " ")
}
