//! Reads each claim, has its assertions judged, and gathers the verdicts.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::assertion::Assertion;
use super::findings::{Findings, Pair, SeriesId};
use super::judges::{Bench, Verdict, judge};
use super::measures::Pairs;
use super::reading::{self, ReadSentence};
use super::{
    ClaimCheck, ClaimExplanation, ClaimIssue, ClaimRule, ClaimSentence, ClaimSpan, ClaimStatus, ClaimVerdict, sketch,
};
use crate::Thresholds;
use crate::base::text::secrets::Masker;

/// Finds the words that the figures contradict. Spans are in bytes.
pub fn check_claims(claims: &[impl AsRef<str>], findings: &Findings, thresholds: &Thresholds) -> ClaimCheck {
    Hearing::of(claims.iter().map(AsRef::as_ref).collect(), findings, thresholds).check
}

/// The same check sentence by sentence, with the series and pairs in question ready to plot.
pub fn explain_claims(claims: &[impl AsRef<str>], findings: &Findings, thresholds: &Thresholds) -> ClaimExplanation {
    let Hearing { bench, check, sentences, series, pairs } =
        Hearing::of(claims.iter().map(AsRef::as_ref).collect(), findings, thresholds);
    let series = series.into_iter().map(|id| sketch::of_series(&findings.series[id])).collect();
    let pairs = pairs.into_iter().map(|pair| sketch::of_pair(findings, &bench.pairs, pair)).collect();
    ClaimExplanation { check, sentences, series, pairs }
}

struct Hearing<'h> {
    bench: Bench<'h>,
    check: ClaimCheck,
    sentences: Vec<ClaimSentence>,
    series: IndexSet<SeriesId, FxBuildHasher>,
    pairs: IndexSet<Pair, FxBuildHasher>,
}

impl<'h> Hearing<'h> {
    fn of(claims: Vec<&str>, findings: &'h Findings, thresholds: &'h Thresholds) -> Self {
        let mut hearing = Self {
            bench: Bench { findings, pairs: Pairs::new(findings), thresholds },
            check: ClaimCheck { valid: true, issues: Vec::new(), claims: Vec::new() },
            sentences: Vec::new(),
            series: IndexSet::default(),
            pairs: IndexSet::default(),
        };
        for (place, claim) in claims.into_iter().enumerate() {
            let status = reading::read(claim, findings).map(|sentence| hearing.hear(place, claim, sentence)).max();
            hearing.check.claims.push(ClaimVerdict { status: status.unwrap_or(ClaimStatus::Unchecked) });
        }
        hearing.check.valid = hearing.check.issues.is_empty();
        hearing
    }

    fn hear(&mut self, claim: usize, text: &str, read: ReadSentence) -> ClaimStatus {
        let judged = read.assertions.iter().filter_map(|assertion| {
            judge(&self.bench, &assertion.statement).map(|(rule, verdict)| (assertion, rule, verdict))
        });
        let mut judged: Vec<(&Assertion, ClaimRule, Verdict)> = judged.collect();
        judged.sort_by_key(|(assertion, ..)| assertion.span.start);
        let inaccurate: Vec<usize> = judged
            .iter()
            .filter(|(_, rule, verdict)| *rule != ClaimRule::ConfidenceBounds && verdict.fault.is_some())
            .map(|(assertion, ..)| assertion.clause)
            .collect();
        judged.retain(|(assertion, rule, _)| {
            *rule != ClaimRule::ConfidenceBounds || !inaccurate.contains(&assertion.clause)
        });
        // The plots of what is wrong come first.
        judged.sort_by_key(|(.., verdict)| verdict.fault.is_none());
        let span = ClaimSpan { start: read.span.start, end: read.span.end };
        let mut sentence = ClaimSentence {
            claim,
            span,
            status: ClaimStatus::Unchecked,
            issues: Vec::new(),
            support: Vec::new(),
            series: Vec::new(),
            pairs: Vec::new(),
        };
        for (assertion, rule, Verdict { fault, figure }) in judged {
            add_once(&mut sentence.series, assertion.statement.series().map(|id| self.series.insert_full(id).0));
            add_once(&mut sentence.pairs, assertion.statement.pair().map(|pair| self.pairs.insert_full(pair).0));
            let Some(message) = fault else {
                sentence.status = sentence.status.max(ClaimStatus::Supported);
                add_once(&mut sentence.support, Some(figure));
                continue;
            };
            if sentence.issues.iter().all(|&at| self.check.issues[at].rule != rule) {
                sentence.status = ClaimStatus::Contradicted;
                sentence.issues.push(self.check.issues.len());
                let (sentence, span) = (
                    Masker::default().text(&text[read.span.clone()]).into_owned(),
                    ClaimSpan { start: assertion.span.start, end: assertion.span.end },
                );
                self.check.issues.push(ClaimIssue { rule, claim, sentence, span, message, detail: figure });
            }
        }
        let status = sentence.status;
        self.sentences.push(sentence);
        status
    }
}

fn add_once<T: PartialEq>(list: &mut Vec<T>, item: Option<T>) {
    let item = item.filter(|item| !list.contains(item));
    list.extend(item);
}
