//! The English reader and the findings. An input is a narrative, and then findings.

use flowvet::Thresholds;
use flowvet::claims::{Findings, check_claims, explain_claims};

use super::parts;

const FINDINGS: &str =
    r#"{ "series": [{ "name": "sales", "values": [1, 4, 2, 9] }, { "name": "cost", "values": [5, 3, 4, 1] }] }"#;

pub fn claims(input: &str) {
    let [narrative, findings] = parts(input);
    let findings = Findings::parse(findings).or_else(|_| Findings::parse(FINDINGS)).unwrap();
    judged(narrative, &findings);
}

/// The table reader. An input is a table as text, and then a narrative.
pub fn tables(input: &str) {
    let [table, narrative] = parts(input);
    if let Ok(findings) = Findings::parse_table(table) {
        judged(narrative, &findings);
    }
}

fn judged(narrative: &str, findings: &Findings) {
    let check = check_claims(&[narrative], findings, &Thresholds::default());
    assert_eq!(check.valid, check.issues.is_empty());
    for issue in &check.issues {
        assert!(narrative.get(issue.span.start..issue.span.end).is_some_and(|words| !words.is_empty()), "{issue:?}");
    }
    explain_claims(&[narrative], findings, &Thresholds::default());
}
