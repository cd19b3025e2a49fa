//! What holds of every report, whatever the document.

use std::collections::HashSet;

use flowvet::{Report, Severity};
use serde_json::Value;

use super::text::located_text;

pub fn report_faults(document: &str, report: &Report) -> Vec<String> {
    let mut faults = Vec::new();
    if report.omitted == 0 && report.ok == report.issues.iter().any(|issue| issue.severity == Severity::Error) {
        faults.push(format!("ok is {}, which the issues contradict", report.ok));
    }
    let json = serde_json::from_str::<Value>(document).ok();
    let mut keys = HashSet::new();
    for issue in &report.issues {
        let rule = &issue.rule;
        if !keys.insert(&issue.key) {
            faults.push(format!("{rule}: the key {:?} is repeated", issue.key));
        }
        if issue.step.is_some() && issue.step.as_ref() != issue.step_path.last() {
            faults.push(format!("{rule}: {:?} does not end in the step {:?}", issue.step_path, issue.step));
        }
        if issue.location.as_ref().and_then(|location| located_text(document, location)).is_none() {
            faults.push(format!("{rule}: {:?} is outside the document", issue.location));
        }
        let is_masked = issue.path.contains('*');
        if rule != "syntax" && !is_masked && json.as_ref().is_some_and(|json| json.pointer(&issue.path).is_none()) {
            faults.push(format!("{rule}: the path {:?} is outside the document", issue.path));
        }
    }
    faults
}
