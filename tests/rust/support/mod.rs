//! Helpers shared by the integration tests.

pub mod cases;
pub mod edits;
pub mod invariants;
pub mod program;
pub mod schemas;
pub mod text;
pub mod workflows;

use flowvet::{Environment, Issue, Options, Report};

pub fn neurosurfer_options() -> Options {
    let mut options = Options::default();
    options.environment = Environment::bundled("neurosurfer").expect("the environment is bundled");
    options
}

#[track_caller]
pub fn only_issue<'a>(report: &'a Report, rule: &str) -> &'a Issue {
    let issues: Vec<&Issue> = report.issues.iter().filter(|issue| issue.rule == rule).collect();
    assert_eq!(issues.len(), 1, "wanted one {rule} in:\n{}", flowvet::summarize(report));
    issues[0]
}

/// Fails with every fault at once, so that one run shows all that a change broke.
#[track_caller]
pub fn assert_no_faults(faults: &[String]) {
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n"));
}
