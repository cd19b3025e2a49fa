//! One line for each issue, as compilers print them.

use super::verdict::Verdict;
use crate::cli::output::terminal::printable;

pub fn render(Verdict { subject, report, .. }: &Verdict) -> String {
    let line = |issue: &crate::Issue| {
        let place = issue.location.as_ref().map_or(String::new(), |at| format!(":{}:{}", at.line, at.column));
        let severity = format!("{:?}", issue.severity).to_lowercase();
        printable(&format!("{}{place}: {severity}[{}]: {}", subject.file_of(issue), issue.rule, issue.message))
    };
    report.issues.iter().map(line).collect::<Vec<_>>().join("\n")
}
