//! What an agent is shown.

use serde_json::{Map, Value, json};

use super::StepClaim;
use super::input::{Input, picked};
use crate::Thresholds;

/// Nothing else leaves the process, and so no raw series.
const SHOWN: [(&str, &[&str]); 3] = [
    ("temporal", &["summary", "stats", "insights"]),
    ("pattern", &["matches", "detectedPatterns", "confidence"]),
    ("correlation", &["pairs", "summary"]),
];

pub fn payload(input: &Input, claims: &[StepClaim], thresholds: &Thresholds) -> Value {
    let present = SHOWN.into_iter().filter(|(part, _)| input.0[part].is_object());
    let findings: Map<_, _> = present.map(|(part, keys)| (part.into(), picked(&input.0[part], keys).into())).collect();
    let claims: Vec<&str> = claims.iter().map(AsRef::as_ref).collect();
    json!({ "claims": claims, "findings": findings, "rules": rules(thresholds) })
}

fn rules(thresholds: &Thresholds) -> [String; 4] {
    let [strong, moderate, weak] =
        [thresholds.strong, thresholds.moderate, thresholds.weak].map(crate::base::value::number);
    [
        "Claims about trends, changes and figures must agree with the temporal stats.".into(),
        format!(
            "Read each correlation by these thresholds, whatever its sign: r > {strong} is strong, {moderate} to \
             {strong} is moderate, {weak} to {moderate} is weak, and less is negligible."
        ),
        "Every pattern that a claim mentions must be among the detected patterns or the matches.".into(),
        "Conclusions must go no further than the data supports: no more confidence than it gives, and no cause from \
         a correlation alone."
            .into(),
    ]
}
