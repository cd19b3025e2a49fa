//! The claims check on narratives in free wording. The labels are a model's.
//!
//! A case is `[findings, claim, rules]`. A fourth item, "missed", marks a false claim that is left unchecked today.

use std::fs;

use flowvet::Thresholds;
use flowvet::claims::{Findings, check_claims};
use serde_json::Value;

#[test]
fn every_narrative_gets_its_label_and_no_false_alarm() {
    let (mut faults, mut cases) = (Vec::new(), 0);
    for file in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/narratives")).unwrap() {
        let set: Value = serde_json::from_str(&fs::read_to_string(file.unwrap().path()).unwrap()).unwrap();
        for case in set["cases"].as_array().unwrap() {
            let findings = Findings::from_value(&set["findings"][case[0].as_str().unwrap()]).unwrap();
            let check = check_claims(&[case[1].as_str().unwrap()], &findings, &Thresholds::default());
            let found: Value = check.issues.iter().map(|issue| issue.rule.id()).collect();
            let expected = if case[3] == "missed" { &Value::Array(Vec::new()) } else { &case[2] };
            if found != *expected {
                faults.push(format!("{case} gives {found}"));
            }
            cases += 1;
        }
    }
    assert!(cases > 2000);
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
