//! `engine-refuses` and the upstream kinds, against what neurosurfer 2.0.0 answered on each case.

use crate::support::assert_no_faults;
use crate::support::cases::cases_for;
use flowvet::{Config, Severity};

/// Refusals that come from what the engine has installed, which flowvet knows only from an environment.
const OF_THE_HOST: [&str; 3] = ["callable:error", "schema:error", "tool_gap:error"];

#[test]
fn engine_refuses_fires_on_a_sound_graph_just_where_the_engine_refused_it() {
    let (mut faults, mut refused) = (Vec::new(), 0);
    for case in cases_for("validate").iter().filter(|case| case.name.starts_with("graph/") && case.expect.ok) {
        let Some(was_accepted) = case.given["upstream"]["ok"].as_bool() else { continue };
        let mut options = case.options();
        options.config = Config::parse("rules: {engine-refuses: warning}").unwrap();
        let report = flowvet::validate(&case.text(), &options);
        let fires = report.warnings().any(|issue| issue.rule == "engine-refuses");
        let is_of_the_host = case.given["upstream"]["issues"]
            .as_array()
            .is_some_and(|all| all.iter().any(|kind| OF_THE_HOST.iter().any(|known| kind == known)));
        if report.ok && fires != (!was_accepted && !is_of_the_host) {
            faults.push(format!("{}: {}", case.name, flowvet::summarize(&report)));
        }
        refused += usize::from(fires);
    }
    assert_no_faults(&faults);
    assert!(refused >= 10, "{refused}");
}

#[test]
fn it_is_off_unless_asked_for() {
    let rule = flowvet::rules().into_iter().find(|rule| rule.id == "engine-refuses").unwrap();
    assert_eq!((rule.opt_in, rule.severity), (true, Severity::Error));
    assert_eq!(serde_json::json!(rule)["severity"], "off");
    assert_eq!(flowvet::validate(&rule.example.bad, &flowvet::Options::default()).issues, []);
}

#[test]
fn every_kind_of_issue_that_the_engine_gave_belongs_to_a_rule() {
    let known: Vec<String> = flowvet::rules().into_iter().flat_map(|rule| rule.upstream).collect();
    let cases = cases_for("validate");
    let issues = cases
        .iter()
        .filter(|case| case.name.starts_with("graph/"))
        .filter_map(|case| case.given["upstream"]["issues"].as_array());
    let kinds = issues.flatten().filter_map(|issue| issue.as_str()?.split(':').next());
    assert_no_faults(
        &kinds.filter(|kind| !known.iter().any(|known| known == kind)).map(str::to_owned).collect::<Vec<_>>(),
    );
}
