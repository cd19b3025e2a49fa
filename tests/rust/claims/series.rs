//! The claims check, in what the conformance cases leave out: spans, statuses, settings and derived figures.

use std::cell::Cell;

use flowvet::Thresholds;
use flowvet::claims::ClaimRule::{ConfidenceBounds, CorrelationAccuracy, PatternAlignment, TemporalAccuracy};
use flowvet::claims::ClaimStatus::{Contradicted, Supported, Unchecked};
use flowvet::claims::{ClaimCheck, ClaimSpan, ClaimStatus, Findings, check_claims, explain_claims};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{RngSeed, TestRunner};
use serde_json::{Value, json};

fn month() -> Value {
    json!({
        "temporal": { "period": { "length": 30, "unit": "day" }, "stats": {
            "stress": { "count": 30, "mean": 6.1, "first": 4.8, "last": 7.4 },
            "sleep": { "count": 30, "mean": 6.85, "first": 7.7, "last": 6.1 },
            "traffic": { "count": 30, "mean": 213, "first": 200, "last": 230 },
            "weight": { "count": 30, "first": 100, "last": 107, "trend": "increasing" },
        } },
        "pattern": { "detectedPatterns": [{ "type": "weekly-cycle", "series": "stress", "confidence": 0.73 }] },
        "correlation": { "pairs": [
            { "a": "stress", "b": "sleep", "r": -0.68, "n": 30, "p": 0.001 },
            { "a": "stress", "b": "traffic", "r": 0.45, "n": 30, "p": 0.02 },
            { "a": "sleep", "b": "weight", "r": 0.15, "n": 30 },
        ] },
    })
}

fn check(claims: &[&str], findings: &Value) -> ClaimCheck {
    check_claims(claims, &Findings::from_value(findings).unwrap(), &Thresholds::default())
}

fn words(claim: &str, span: ClaimSpan) -> &str {
    &claim[span.start..span.end]
}

/// Findings are read by one path from a `Value` and by another from text, so both are held to the statuses.
#[track_caller]
fn assert_statuses(findings: &Value, expected: &[(&str, ClaimStatus)]) {
    let claims: Vec<&str> = expected.iter().map(|&(claim, _)| claim).collect();
    for read in [Findings::from_value(findings).unwrap(), Findings::parse(&findings.to_string()).unwrap()] {
        let verdicts = check_claims(&claims, &read, &Thresholds::default()).claims;
        let found: Vec<_> = claims.iter().zip(verdicts).map(|(&claim, verdict)| (claim, verdict.status)).collect();
        assert_eq!(found, expected, "{findings}");
    }
}

/// A series with a point on each of these days of March.
fn in_march(name: &str, points: &[(u8, f64)]) -> Value {
    let point = |&(day, value): &(u8, f64)| json!({ "timestamp": format!("2026-03-{day:02}"), "value": value });
    json!({ "name": name, "points": points.iter().map(point).collect::<Value>() })
}

#[test]
fn a_span_counts_bytes_and_converts_to_utf16() {
    let claim = "What a month 😀 at the café. Stress fell this month.";
    let answer = check(&[claim], &month());
    let span = answer.issues[0].span;
    assert_eq!(words(claim, span), "Stress fell");
    assert_eq!(answer.in_utf16(&[claim]).issues[0].span, ClaimSpan { start: span.start - 3, end: span.end - 3 });
}

#[test]
fn an_issue_has_the_sentence_as_written_and_the_figure() {
    let claims = ["Sleep fell.", "Sleep averaged 6.85.   **STRESS**  fell, e.g. by a lot!  \n\nThat is all."];
    let issue = &check(&claims, &month()).issues[0];
    assert_eq!((issue.claim, issue.sentence.as_str()), (1, "**STRESS**  fell, e.g. by a lot!"));
    assert!(issue.detail.contains("4.8") && issue.detail.contains("7.4"), "{}", issue.detail);
}

#[test]
fn a_secret_in_the_sentence_is_masked() {
    let secret = format!("ghp_{}", "aB3dE6gH9".repeat(4));
    let answer = check(&[&format!("Stress fell; the token is {secret}.")], &month());
    assert!(!answer.issues[0].sentence.contains(&secret));
}

#[test]
fn a_claim_has_the_worst_status_of_its_sentences() {
    let claims = [
        ("Stress rose. Have a nice day.", Supported),
        ("Stress rose. Sleep rose. Have a nice day.", Contradicted),
        ("Did stress fall?", Unchecked),
        ("Morale fell.", Unchecked),
        ("", Unchecked),
    ];
    assert_statuses(&month(), &claims);
    assert!(check(&[claims[0].0, claims[2].0], &month()).valid);
    assert!(!check(&[claims[1].0], &month()).valid);
}

#[test]
fn fragments_about_a_part_are_not_held_against_the_whole() {
    let fragments = [
        "Stress: sharp drop at the beginning",
        "Stress was flat in the middle.",
        "Stress rises, then falls.",
        "Stress fell in the second week.",
    ];
    assert_statuses(&month(), &fragments.map(|fragment| (fragment, Unchecked)));
}

#[test]
fn fenced_code_tables_and_endless_sentences_are_unchecked() {
    let endless = format!("Stress fell{}.", ", and sleep rose".repeat(70));
    let claims = ["```\nStress fell.\n```", "| Stress | fell |", &endless];
    assert_statuses(&month(), &claims.map(|claim| (claim, Unchecked)));
}

#[test]
fn issues_come_by_claim_and_then_by_position() {
    let claims =
        ["Stress and sleep are unrelated, and traffic fell. Sleep has a weekly cycle.", "Stress drives sleep."];
    let found: Vec<_> = check(&claims, &month()).issues.iter().map(|issue| (issue.claim, issue.rule)).collect();
    assert_eq!(found, [(0, CorrelationAccuracy), (0, TemporalAccuracy), (0, PatternAlignment), (1, ConfidenceBounds)]);
}

#[test]
fn a_sentence_has_one_issue_for_each_rule() {
    assert_eq!(check(&["Stress fell, while sleep rose."], &month()).issues.len(), 1);
    assert_eq!(check(&["Stress fell. Sleep rose."], &month()).issues.len(), 2);
}

#[test]
fn an_inaccurate_clause_is_not_also_judged_for_confidence() {
    let rules = |claim| check(&[claim], &month()).issues.iter().map(|issue| issue.rule).collect::<Vec<_>>();
    assert_eq!(rules("Sleep and weight are definitely correlated."), [ConfidenceBounds]);
    assert_eq!(rules("Sleep and weight are definitely strongly correlated."), [CorrelationAccuracy]);
}

#[test]
fn every_setting_changes_a_verdict() {
    type Change = fn(&mut Thresholds);
    let settings: [(&str, Change, &str, bool); 14] = [
        ("stable", |lines| lines.stable = 20.0, "Traffic was flat.", true),
        ("steady", |lines| lines.steady = 5.0, "Weight was flat.", false),
        ("sharp", |lines| lines.sharp = 20.0, "Traffic soared.", false),
        ("slight", |lines| lines.slight = 10.0, "Traffic rose slightly.", false),
        ("tolerance", |lines| lines.tolerance = 8.0, "Traffic averaged 223.", true),
        ("about", |lines| lines.about = 3.0, "Traffic averaged about 227.", false),
        ("strong", |lines| lines.strong = 0.6, "Stress and sleep are strongly correlated.", true),
        ("moderate", |lines| lines.moderate = 0.6, "Stress and traffic are moderately correlated.", false),
        ("weak", |lines| lines.weak = 0.3, "Sleep and weight are correlated.", false),
        ("slack", |lines| lines.slack = 0.0, "Stress and traffic are weakly correlated.", false),
        ("certain", |lines| lines.certain = 0.7, "Stress definitely has a weekly cycle.", true),
        ("firm", |lines| lines.firm = 0.75, "Stress has a clear weekly cycle.", false),
        ("minSample", |lines| lines.min_sample = 50.0, "Stress and sleep are definitely correlated.", false),
        (
            "alpha",
            |lines| lines.alpha = 0.01,
            "The link between stress and traffic is statistically significant.",
            false,
        ),
    ];
    let findings = Findings::from_value(&month()).unwrap();
    for (name, change, claim, becomes_valid) in settings {
        let mut changed = Thresholds::default();
        change(&mut changed);
        let verdicts = [Thresholds::default(), changed].map(|lines| check_claims(&[claim], &findings, &lines).valid);
        assert_eq!(verdicts, [!becomes_valid, becomes_valid], "{name}: {claim}");
    }
}

#[test]
fn figures_are_derived_from_other_figures() {
    let findings =
        json!({ "temporal": { "stats": [{ "name": "sales", "first": 80, "last": 116, "sum": 970, "count": 10 }] } });
    let claims = [
        ("Sales rose by 36.", Supported),
        ("Sales rose by 52.", Contradicted),
        ("Sales rose 45%.", Supported),
        ("Sales rose 31%.", Contradicted),
        ("Sales averaged 97.", Supported),
        ("Sales peaked at 500.", Unchecked),
    ];
    assert_statuses(&findings, &claims);
}

#[test]
fn figures_are_derived_from_raw_values_skipping_what_is_no_number() {
    let findings = json!({ "series": [{ "name": "sales", "values": [null, 12, 11, "n/a", 14, 47, {}, 36, null] }] });
    let claims = [
        ("Sales rose from 12 to 36.", Supported),
        ("Sales tripled.", Supported),
        ("Sales averaged 24.", Supported),
        ("Sales had a median of 14.", Supported),
        ("Sales ranged between 11 and 47.", Supported),
        ("Sales totalled 120.", Supported),
        ("Sales peaked at 900.", Contradicted),
        ("Sales fell.", Contradicted),
    ];
    assert_statuses(&findings, &claims);
}

#[test]
fn points_are_taken_in_order_of_time() {
    let findings = json!({ "series": [in_march("sales", &[(4, 44.0), (2, 22.0), (3, 33.0), (1, 11.0)])] });
    assert_statuses(&findings, &[("Sales rose from 11 to 44.", Supported), ("Sales fell.", Contradicted)]);
}

#[test]
fn r_and_n_come_from_shared_timestamps() {
    let sales = in_march("sales", &[(1, 90.0), (2, 1.0), (3, 2.0), (4, 3.0), (5, 4.0)]);
    let costs = in_march("costs", &[(2, 2.0), (3, 1.0), (4, 4.0), (5, 3.0), (6, 90.0)]);
    let rent = in_march("rent", &[(4, 1.0), (5, 2.0), (7, 3.0)]);
    let findings = json!({ "series": [sales, costs, rent] });
    let claims = [
        ("Sales and costs are correlated (r = 0.6, n = 4).", Supported),
        ("Sales and costs are correlated (r = 0.9).", Contradicted),
        ("Sales and costs are correlated (n = 12).", Contradicted),
        ("The link between sales and costs is statistically significant.", Contradicted),
        ("Sales and rent are strongly correlated.", Unchecked),
    ];
    assert_statuses(&findings, &claims);
}

#[test]
fn values_are_paired_by_position_only_when_their_lengths_are_equal() {
    let findings = json!({ "series": [
        { "name": "sales", "values": [1, 2, 3, 4] },
        { "name": "costs", "values": [8, 6, 4, 2] },
        { "name": "rent", "values": [8, 6, 4] },
    ] });
    let claims = [
        ("Sales and costs are positively correlated.", Contradicted),
        ("Sales and rent are positively correlated.", Unchecked),
    ];
    assert_statuses(&findings, &claims);
}

#[test]
fn a_given_figure_wins() {
    let findings = json!({
        "temporal": { "stats": { "sales": { "mean": 77 } } },
        "correlation": { "pairs": [{ "a": "costs", "b": "sales", "r": 0.05 }] },
        "series": [{ "name": "sales", "values": [11, 22, 33] }, { "name": "costs", "values": [1, 2, 3] }],
    });
    let claims = [
        ("Sales averaged 77.", Supported),
        ("Sales averaged 22.", Contradicted),
        ("Sales and costs are unrelated.", Supported),
    ];
    assert_statuses(&findings, &claims);
}

#[test]
fn an_iso_period_includes_both_ends() {
    let findings = json!({ "temporal": {
        "period": { "start": "2024-02-27", "end": "2024-03-02" },
        "stats": { "sales": { "trend": "up" } },
    } });
    let claims = [
        ("Sales rose over the past 6 days.", Supported),
        ("Sales rose over the past 7 days.", Contradicted),
        ("Sales fell over the past 5 days.", Contradicted),
        ("Sales fell over the past 3 days.", Unchecked),
        ("This report covers six months of data.", Contradicted),
    ];
    assert_statuses(&findings, &claims);
}

#[test]
fn a_value_of_the_wrong_type_counts_as_absent() {
    let claims = ["Sales fell over the past 90 days.", "Sales have a weekly cycle.", "Sales and costs are linked."];
    let names = json!({ "sales": [], "costs": 3 });
    for findings in [
        json!({ "aliases": names, "temporal": 1, "pattern": [], "correlation": "none", "series": {} }),
        json!({ "aliases": names, "pattern": { "detectedPatterns": {} }, "correlation": { "pairs": "none" } }),
        json!({ "series": [null, { "name": 1 }, { "name": "sales", "values": "none", "points": [[], true] }] }),
        json!({ "temporal": {
            "period": { "length": "long", "unit": "day" },
            "stats": { "sales": { "first": "low", "last": [9], "trend": 1 } },
        } }),
    ] {
        assert_statuses(&findings, &claims.map(|claim| (claim, Unchecked)));
    }
}

#[test]
fn an_explanation_has_each_sentence_with_its_grounds() {
    let claim = "Stress rose. Stress and sleep are unrelated. Good night.";
    let told = explain_claims(&[claim], &Findings::from_value(&month()).unwrap(), &Thresholds::default());
    let sentences: Vec<_> = told.sentences.iter().map(|one| (words(claim, one.span), one.status)).collect();
    assert_eq!(
        sentences,
        [("Stress rose.", Supported), ("Stress and sleep are unrelated.", Contradicted), ("Good night.", Unchecked)]
    );
    assert_eq!(told.check, check(&[claim], &month()));
    assert_eq!(told.series[told.sentences[0].series[0]].name, "stress");
    assert_eq!(told.pairs[told.sentences[1].pairs[0]].r, Some(-0.68));
    assert_eq!(told.sentences[1].issues, [0]);
}

#[test]
fn a_long_series_is_sketched_with_its_extremes() {
    let mut values = vec![5.0; 10_000];
    (values[1234], values[7777]) = (99.0, -99.0);
    let findings = Findings::from_value(&json!({ "series": [{ "name": "sales", "values": values }] })).unwrap();
    let points = &explain_claims(&["Sales were flat."], &findings, &Thresholds::default()).series[0].points;
    assert!(points.len() <= 240 && points.contains(&(1234.0, 99.0)) && points.contains(&(7777.0, -99.0)));
}

const SALAD: &str = "stress Stress sleep traffic weight it they both respectively rose fell soared doubled flat sharply \
    averaged peaked ranged from to by at between of in over the past a an and but while when as than despite because \
    not no never neither nor only more less about nearly is was has with correlated linked strongly weak negative \
    drives due weekly cycle spike Monday definitely will confidence significant days month per half third twenty \
    million r p n 0 7.4 -0.68 1,200 54% $3k 1e999 = < ~ − – — - , , . . ; : ? ( ) ** _ ` # | \" ' ’s \n \n- 😀 é İ ½ ²";

#[test]
fn word_salad_gives_sound_spans() {
    let word = (select(SALAD.split(' ').collect::<Vec<_>>()), select(&[" ", " ", " ", " ", ""][..]));
    let salad = vec(word, 0..40).prop_map(|words| words.into_iter().flat_map(|(word, gap)| [word, gap]).collect());
    assert!(issues_in_random_claims(salad) > 20, "too few issues to test their spans");
}

#[test]
fn any_text_gives_sound_spans() {
    let noise = || vec(any::<char>(), 0..30).prop_map(String::from_iter);
    let text = (noise(), noise()).prop_map(|(before, after)| format!("{before} Stress fell. {after}"));
    assert!(issues_in_random_claims(text) > 20, "too few issues to test their spans");
}

/// Checks the spans of each claim, and counts the issues among them.
fn issues_in_random_claims(claims: impl Strategy<Value = String>) -> usize {
    let (findings, issues) = (Findings::from_value(&month()).unwrap(), Cell::new(0));
    let config =
        ProptestConfig { cases: 5000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() };
    let outcome = TestRunner::new(config).run(&claims, |claim| {
        let told = explain_claims(&[&claim], &findings, &Thresholds::default());
        for sentence in &told.sentences {
            let whole = sentence.span;
            prop_assert!(claim.get(whole.start..whole.end).is_some());
            for span in sentence.issues.iter().map(|&at| told.check.issues[at].span) {
                prop_assert!(claim.get(span.start..span.end).is_some_and(|words| !words.is_empty()));
                prop_assert!(whole.start <= span.start && span.end <= whole.end);
            }
        }
        prop_assert!(told.check.issues.is_sorted_by_key(|issue| issue.span.start));
        issues.set(issues.get() + told.check.issues.len());
        Ok(())
    });
    outcome.unwrap();
    issues.get()
}
