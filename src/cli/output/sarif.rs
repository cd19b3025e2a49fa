//! Reports as one SARIF 2.1.0 log.

use std::path::Path;

use crate::{Issue, RuleInfo, Severity};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::coverage::Coverage;
use super::verdict::{Verdict, full_message, portable_path};
use crate::cli::status::Failure;

const SCHEMA: &str = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
const ENCODED_IN_PATH: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_').remove(b'~');

pub fn log(mut results: Vec<Value>, failures: &[Failure], coverage: &Coverage) -> Value {
    let rules = crate::rules();
    for result in &mut results {
        if let Some(index) = rules.iter().position(|rule| result["ruleId"] == rule.id) {
            result["ruleIndex"] = index.into();
        }
    }
    json!({
        "$schema": SCHEMA,
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": {
                "name": "flowvet",
                "semanticVersion": env!("CARGO_PKG_VERSION"),
                "rules": rules.iter().map(descriptor).collect::<Value>(),
            } },
            "invocations": [{
                "executionSuccessful": failures.is_empty(),
                "toolExecutionNotifications": notifications(failures, coverage),
            }],
            "columnKind": "utf16CodeUnits",
            "newlineSequences": ["\r\n", "\n", "\r"],
            "results": results,
        }],
    })
}

fn notifications(failures: &[Failure], coverage: &Coverage) -> Value {
    let notification = |level: &str, text: String| json!({ "level": level, "message": message(&text) });
    let errors = failures.iter().map(|failure| notification("error", failure.to_string()));
    let notes = [coverage.count(), coverage.unchecked()].into_iter().flatten().map(|note| notification("note", note));
    let doubtful = coverage.doubtful.iter().map(|(file, doubt)| {
        let mut warning = notification("warning", format!("{file} was passed over: {doubt}."));
        warning["locations"] = json!([{ "physicalLocation": { "artifactLocation": { "uri": uri(file) } } }]);
        warning
    });
    errors.chain(notes).chain(doubtful).collect()
}

/// Suppressed issues are left out: GitHub does not read SARIF's `suppressions`, and would open an alert for each.
pub fn results(Verdict { subject, report, .. }: &Verdict) -> Vec<Value> {
    report.issues.iter().map(|issue| result(subject.file_of(issue), issue)).collect()
}

fn result(file: &str, issue: &Issue) -> Value {
    let uri = uri(file);
    let mut location = json!({ "physicalLocation": { "artifactLocation": { "uri": uri } } });
    if let Some(at) = &issue.location {
        location["physicalLocation"]["region"] = json!({ "startLine": at.line, "startColumn": at.column, "endLine": at.end_line, "endColumn": at.end_column });
    }
    if let Some(step) = &issue.step {
        location["logicalLocations"] = json!([{ "name": step, "fullyQualifiedName": issue.step_path.join("/") }]);
    }
    json!({
        "ruleId": issue.rule,
        "level": level(issue.severity),
        "message": message(&full_message(issue)),
        "locations": [location],
        "partialFingerprints": { "flowvetIssueKey/v1": format!("{uri}:{}", issue.key) },
        "properties": { "gap": issue.gap },
    })
}

fn descriptor(rule: &RuleInfo) -> Value {
    let (bad, good) = (rule.example.bad.trim_matches('\n'), rule.example.good.trim_matches('\n'));
    let help = |open: &str, close: &str| {
        let explanation = &rule.explanation;
        with_literal_braces(&format!(
            "{explanation}\n\nReported:\n\n{open}{bad}{close}\n\nNot reported:\n\n{open}{good}{close}"
        ))
    };
    json!({
        "id": rule.id,
        "shortDescription": message(&rule.summary),
        "fullDescription": message(&rule.explanation),
        "help": { "text": help("", ""), "markdown": help("```yaml\n", "\n```") },
        "defaultConfiguration": { "enabled": !rule.opt_in, "level": level(rule.severity) },
        "properties": { "tags": [rule.section] },
    })
}

fn level(severity: Severity) -> &'static str {
    match severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Info => "note",
    }
}

/// Even plain text has links in SARIF, written `[text](target)`.
fn message(text: &str) -> Value {
    let text = if text.contains("](") { text.replace('[', "\\[").replace(']', "\\]") } else { text.to_owned() };
    json!({ "text": with_literal_braces(&text) })
}

/// A single brace marks a placeholder (SARIF, section 3.11.5).
fn with_literal_braces(text: &str) -> String {
    text.replace('{', "{{").replace('}', "}}")
}

fn uri(file: &str) -> String {
    let path = portable_path(file);
    let encoded = utf8_percent_encode(&path, ENCODED_IN_PATH).to_string();
    match encoded.strip_prefix('/') {
        Some(rooted) => format!("file:///{rooted}"),
        // A drive's letter keeps its colon.
        None if Path::new(&path).is_absolute() => format!("file:///{}", encoded.replacen("%3A", ":", 1)),
        None => encoded,
    }
}
