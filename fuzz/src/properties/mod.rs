//! What each fuzz target holds true of any input. `tests/rust/fuzzed.rs` replays past findings through the same functions.
//!
//! An input is text. Where it has several parts, `␞` stands between them.

mod claims;
mod document;
mod edits;
mod exports;
mod expressions;
mod gate;

pub use claims::{claims, tables};
pub use document::document;
pub use edits::edits;
pub use exports::{exports, scanners};
pub use expressions::expressions;
use flowvet::{Config, Environment, Options, Report};
pub use gate::gate;

use crate::support::invariants;

fn parts<const COUNT: usize>(input: &str) -> [&str; COUNT] {
    let mut parts = input.splitn(COUNT, '␞');
    std::array::from_fn(|_| parts.next().unwrap_or_default())
}

/// What cannot be read is left out, so that the workflow is still tried.
fn options(environment: &str, config: &str) -> Options {
    let mut options = Options::default();
    options.environment = Environment::parse(environment).unwrap_or_default();
    options.config = Config::parse(config).unwrap_or_default();
    options
}

#[track_caller]
fn checked_report(workflow: &str, options: &Options) -> Report {
    let report = flowvet::validate(workflow, options);
    let is_package = report.issues.iter().filter_map(|issue| issue.location.as_ref()).any(|place| place.file.is_some());
    if !is_package {
        assert_eq!(invariants::report_faults(workflow, &report), [""; 0]);
    }
    report
}
