//! Every conformance case, and what must hold of each issue that the cases raise.

use std::collections::BTreeSet;

use crate::support::assert_no_faults;
use crate::support::cases::{Case, Expectation, cases_for};
use crate::support::invariants::report_faults;
use flowvet::{Issue, Report, Severity, Validated};
use serde_json::{Map, Value, json};

#[test]
fn validate_gives_the_expected_issues() {
    check_reports(|case, report| expectation_faults(&case.expect, report));
}

#[test]
fn the_gate_refuses_what_has_an_error_at_the_expected_stage() {
    check_reports(|case, report| {
        let stage = Validated::new(&case.text(), &case.options()).err().map(|refusal| format!("{:?}", refusal.stage));
        let is_expected = stage.is_none() == report.ok && (case.expect.stage.is_none() || case.expect.stage == stage);
        if is_expected { Vec::new() } else { vec![format!("the gate stops at {stage:?}")] }
    });
}

#[test]
fn issues_have_unique_keys_and_lie_inside_the_document() {
    check_reports(|case, report| report_faults(&case.text(), report));
}

#[test]
fn messages_are_one_plain_sentence() {
    check_reports(|_, report| {
        let fault = |issue: &Issue| Some(format!("{}: {}", wording_fault(&issue.message)?, issue.message));
        report.issues.iter().filter_map(fault).collect()
    });
}

/// Without this, the tests above would say nothing about a new rule.
#[test]
fn every_rule_fires_in_some_case() {
    let reports = cases_for("validate").into_iter().map(|case| flowvet::validate(&case.text(), &case.options()));
    let fired: BTreeSet<String> = reports.flat_map(|report| report.issues).map(|issue| issue.rule).collect();
    let ids = flowvet::rules().into_iter().map(|rule| rule.id.to_string());
    assert_no_faults(&ids.filter(|id| !fired.contains(id)).collect::<Vec<_>>());
}

#[test]
fn load_reports_nothing_that_validate_does_not() {
    check_reports(|case, report| {
        let loaded = flowvet::load(&case.text(), &case.options());
        let extra = loaded.issues.iter().filter(|issue| report.issues.iter().all(|other| other.key != issue.key));
        extra.map(|issue| format!("only load reports {}", issue.key)).collect()
    });
}

#[test]
fn requirements_are_the_expected_ones() {
    for case in cases_for("requirements") {
        let (text, options) = (case.text(), case.options());
        let mut expected = case.expect.value.as_array().unwrap().clone();
        expected.sort_by_key(|requirement| requirement["name"].as_str().map(str::to_owned));
        assert_eq!(outline(&flowvet::requirements(&text, &options)), expected, "{}", case.name);
        expected.retain(|requirement| requirement["satisfied"] == false);
        assert_eq!(outline(&flowvet::missing_requirements(&text, &options)), expected, "{}", case.name);
    }
}

fn outline(requirements: &[flowvet::Requirement]) -> Vec<Value> {
    let outline = |it: &flowvet::Requirement| {
        let problem = it.problem.is_some();
        json!({ "name": it.name, "required": it.required, "satisfied": it.satisfied, "problem": problem })
    };
    requirements.iter().map(outline).collect()
}

#[track_caller]
fn check_reports(faults_of: impl Fn(&Case, &Report) -> Vec<String>) {
    let mut faults = Vec::new();
    for case in cases_for("validate") {
        let report = flowvet::validate(&case.text(), &case.options());
        faults.extend(faults_of(case, &report).iter().map(|fault| format!("{}: {fault}", case.name)));
    }
    assert_no_faults(&faults);
}

fn expectation_faults(expect: &Expectation, report: &Report) -> Vec<String> {
    let mut faults = Vec::new();
    if report.ok != expect.ok {
        faults.push(format!("ok is {}", report.ok));
    }
    for wanted in &expect.issues {
        if !report.issues.iter().any(|issue| has_fields(issue, wanted)) {
            faults.push(format!("missing {}", json!(wanted)));
        }
    }
    for issue in &report.issues {
        let is_listed = expect.issues.iter().any(|wanted| wanted["rule"] == issue.rule);
        if expect.absent.contains(&issue.rule) || (issue.severity == Severity::Error && !is_listed) {
            faults.push(format!("unexpected {}: {}", issue.rule, issue.message));
        }
    }
    if expect.exactly && report.issues.len() != expect.issues.len() {
        faults.push(format!("wanted {} issues in:\n{}", expect.issues.len(), flowvet::summarize(report)));
    }
    faults
}

fn has_fields(issue: &Issue, fields: &Map<String, Value>) -> bool {
    let issue = json!(issue);
    fields.iter().all(|(key, value)| issue[key] == *value)
}

fn wording_fault(message: &str) -> Option<&'static str> {
    const FIELD_NAMES: &str = "depends_on on_error output_schema tool_args tool_settings body_outputs max_iterations \
        expected_result input_mode item_var fail_fast inputSchema settingsSchema";
    const PARSER_WORDS: [&str; 7] = ["at line", "column ", "unexpected token", "while parsing", "scalar", "EOF", "::"];

    let own_words = without_quotations(message);
    let is_import_path = |word: &str| word.trim_end_matches([':', '.', ',']).contains(':') && !word.contains("://");
    if !message.ends_with(['.', '?']) || message.starts_with(char::is_lowercase) {
        Some("not a sentence")
    } else if own_words.contains(". ") || own_words.contains("? ") || message.contains('\n') {
        Some("more than one sentence")
    } else if message.chars().count() > 220 {
        Some("too long")
    } else if own_words.contains('_') || FIELD_NAMES.split_whitespace().any(|name| own_words.contains(name)) {
        Some("names a field")
    } else if message.split_whitespace().any(|word| is_import_path(word) && !word.contains('{')) {
        Some("holds an import path")
    } else if PARSER_WORDS.iter().any(|word| own_words.contains(word)) {
        Some("holds parser output")
    } else {
        None
    }
}

/// What a message quotes is the author's own text, which may hold anything.
fn without_quotations(message: &str) -> String {
    message.split(['"', '“', '”', '`']).step_by(2).collect::<Vec<_>>().join("…")
}
