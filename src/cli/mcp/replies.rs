//! Answers as short texts for a model.

use super::sources::Opened;
use crate::claims::{ClaimCheck, ClaimStatus};
use crate::cli::status::accepts;
use crate::report::summarize_first;
use crate::{Completion, Report, Requirement, RuleInfo};

/// A model mends the first few and asks again.
const MOST_ISSUES: usize = 20;

pub fn verdict(opened: &Opened, found: Report) -> String {
    let refusal = (!accepts(&found, opened.denies_warnings)).then_some("this project denies warnings");
    let text = summarize_first(&found, MOST_ISSUES, refusal);
    opened.warnings.iter().fold(text, |text, warning| format!("{text}\n{warning}"))
}

pub fn report(report: Report) -> String {
    summarize_first(&report, MOST_ISSUES, None)
}

pub fn rule(rule: &RuleInfo) -> String {
    let (id, example) = (&rule.id, &rule.example);
    format!(
        "{id}: {} {}\n\nReported:\n{}\nNot reported:\n{}",
        rule.summary, rule.explanation, example.bad, example.good
    )
}

fn lines(all: impl Iterator<Item = String>, if_none: &str) -> String {
    all.reduce(|text, line| format!("{text}\n{line}")).unwrap_or_else(|| if_none.to_owned())
}

pub fn readable(all: Vec<Completion>) -> String {
    let line = |one: Completion| {
        let named = if one.insert == one.label { String::new() } else { format!(" ({})", one.label) };
        let sort = one.r#type.map_or(String::new(), |sort| format!(": {sort}"));
        format!("- {}{named}{sort}{}", one.insert, if one.maybe_unset { ", unset in some runs" } else { "" })
    };
    lines(all.into_iter().map(line), "Nothing can be named there. `text` must end inside an open reference.")
}

pub fn requirements(all: &[Requirement]) -> String {
    let line = |one: &Requirement| {
        let kind = serde_json::json!(one.kind);
        let state = if one.satisfied {
            "met"
        } else if one.required {
            "needed"
        } else {
            "optional"
        };
        format!("- {} ({}, {state})", one.name, kind.as_str().unwrap_or("stored value"))
    };
    lines(all.iter().map(line), "It needs nothing from its host.")
}

pub fn claims(check: &ClaimCheck) -> String {
    let issues = check.issues.iter().take(MOST_ISSUES).map(|issue| {
        let advice = issue.replacement.as_ref().map_or(String::new(), |right| format!(" Write {right}."));
        format!("- Wrong: {:?} {}{advice}", issue.sentence, issue.message)
    });
    let loose = check
        .ungrounded
        .iter()
        .take(MOST_ISSUES)
        .map(|figure| format!("- Nothing in the data supports {}.", figure.text));
    let is_supported = check.claims.iter().all(|claim| claim.status == ClaimStatus::Supported);
    lines(
        issues.chain(loose),
        if is_supported {
            "The data supports what could be checked."
        } else {
            "Nothing in the text could be held against the data."
        },
    )
}
