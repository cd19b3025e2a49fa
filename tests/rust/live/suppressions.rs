//! Single issues that a config or the workflow itself sets aside.

use flowvet::{Config, Options, Report, Validated, validate};

use crate::support::only_issue;

const UNREAD: &str = "name: f\ninputs: {topic: string, tone: string}\nnodes: [{id: a, goal: Write.}]\noutputs: [a]\n";

fn check(text: &str, config: &str) -> Report {
    let mut options = Options::default();
    options.config = Config::parse(config).unwrap();
    let report = validate(text, &options);
    assert_eq!(Validated::new(text, &options).is_ok(), report.ok);
    report
}

#[test]
fn a_suppression_takes_only_what_it_names() {
    let report = check(UNREAD, "ignore: [{rule: unused-input, subject: tone, reason: for later}]");
    assert_eq!(only_issue(&report, "unused-input").subject.as_deref(), Some("topic"));
    assert_eq!(
        (report.suppressed[0].issue.subject.as_deref(), report.suppressed[0].reason.as_deref()),
        (Some("tone"), Some("for later"))
    );
    assert!(!check(UNREAD, "ignore: [{rule: unused-input, step: a}]").ok);
}

#[test]
fn a_workflow_may_suppress_unless_the_gate_says_otherwise() {
    let graph = format!("{UNREAD}flowvet: {{ignore: [{{rule: unused-input}}]}}");
    let blocks = "inputs: {n: {type: integer}}\nnodes: [{id: a, type: task, kind: set, value: 1, out: x}]\nmeta: {flowvet: {ignore: [{rule: unused-input}]}}";
    for text in [&graph, blocks] {
        assert!(check(text, "{}").issues.is_empty());
        let strict = check(text, "inlineIgnores: false");
        assert!(!strict.ok && strict.suppressed.is_empty());
    }
}

#[test]
fn an_error_that_leaves_nothing_to_run_cannot_be_suppressed() {
    let report = check(
        "name: f\nnodes: [{id: a, goal: Go., depends_on: [a]}]\noutputs: [a]\nflowvet: {ignore: [{rule: cycle}]}",
        "ignore: [{rule: cycle}]",
    );
    assert_eq!(
        report.issues.iter().map(|issue| issue.rule.as_str()).collect::<Vec<_>>(),
        ["cycle", "unused-suppression"]
    );
}

#[test]
fn an_unknown_rule_is_the_callers_mistake_but_only_a_warning_in_a_workflow() {
    assert!(Config::parse("ignore: [{rule: unused-inpt}]").unwrap_err().to_string().contains("config.ignore[0].rule"));
    let report = check(&format!("{UNREAD}flowvet: {{ignore: [{{rule: unused-inpt}}, {{rule: missing-tool}}]}}"), "{}");
    assert!(only_issue(&report, "unused-suppression").detail.as_ref().unwrap().contains("did you mean"));
}
