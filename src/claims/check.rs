//! Reads each claim, has its assertions judged, and gathers the verdicts.

use std::ops::Range;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::findings::{Findings, Pair, SeriesId};
use super::grounding::TableReader;
use super::judges::tables::Desk;
use super::judges::{Bench, Verdict};
use super::measures::Pairs;
use super::parts::{Part, Parts};
use super::{
    ClaimCheck, ClaimExplanation, ClaimIssue, ClaimSentence, ClaimSpan, ClaimStatus, ClaimVerdict, UngroundedFigure,
    reading, sketch,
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
            check: ClaimCheck { valid: true, issues: Vec::new(), claims: Vec::new(), ungrounded: Vec::new() },
            sentences: Vec::new(),
            series: IndexSet::default(),
            pairs: IndexSet::default(),
        };
        let desks: Vec<Desk> = findings.tables.iter().map(|table| Desk::new(table, thresholds)).collect();
        for (place, claim) in claims.into_iter().enumerate() {
            let mut readers: Vec<_> = findings.tables.iter().map(|table| TableReader::new(claim, table)).collect();
            desks.iter().for_each(|desk| desk.confirmed.borrow_mut().clear());
            let (mut status, mut has_loose_figure) = (ClaimStatus::Unchecked, false);
            for read in reading::read(claim, findings) {
                let parts = Parts::of(claim, &read, &hearing.bench, &desks, &mut readers);
                has_loose_figure |= !parts.loose.is_empty();
                status = status.max(hearing.hear(place, claim, read.span, parts));
            }
            hearing.check.claims.push(ClaimVerdict { status: unless_loose(status, has_loose_figure) });
        }
        hearing.check.valid = hearing.check.issues.is_empty();
        hearing
    }

    fn hear(&mut self, claim: usize, text: &str, whole: Range<usize>, Parts { judged, loose }: Parts) -> ClaimStatus {
        let span_of = |span: &Range<usize>| ClaimSpan { start: span.start, end: span.end };
        let mut sentence = ClaimSentence {
            claim,
            span: span_of(&whole),
            status: ClaimStatus::Unchecked,
            issues: Vec::new(),
            support: Vec::new(),
            cells: Vec::new(),
            series: Vec::new(),
            pairs: Vec::new(),
        };
        let mut issues: Vec<ClaimIssue> = Vec::new();
        for Part { span, rule, verdict: Verdict { fault, figure, cells, replacement }, series, pair } in judged {
            add_once(&mut sentence.series, series.map(|id| self.series.insert_full(id).0));
            add_once(&mut sentence.pairs, pair.map(|pair| self.pairs.insert_full(pair).0));
            let Some(message) = fault else {
                sentence.status = sentence.status.max(ClaimStatus::Supported);
                add_once(&mut sentence.support, Some(figure));
                cells.into_iter().for_each(|cell| add_once(&mut sentence.cells, Some(cell)));
                continue;
            };
            sentence.status = ClaimStatus::Contradicted;
            if issues.iter().all(|issue| issue.rule != rule) {
                let (sentence, span) = (Masker::default().text(&text[whole.clone()]).into_owned(), span_of(&span));
                issues.push(ClaimIssue { rule, claim, sentence, span, message, detail: figure, cells, replacement });
            }
        }
        issues.sort_by_key(|issue| issue.span.start);
        sentence.issues.extend((self.check.issues.len()..).take(issues.len()));
        self.check.issues.extend(issues);
        let ungrounded = loose.iter().filter(|(_, is_known)| !is_known).map(|(span, _)| span);
        let figure =
            |span: &Range<usize>| UngroundedFigure { claim, span: span_of(span), text: text[span.clone()].to_owned() };
        self.check.ungrounded.extend(ungrounded.map(figure));
        let status = unless_loose(sentence.status, !loose.is_empty());
        self.sentences.push(ClaimSentence { status, ..sentence });
        status
    }
}

/// A text is supported only if every figure in it is.
fn unless_loose(status: ClaimStatus, has_loose_figure: bool) -> ClaimStatus {
    if status == ClaimStatus::Supported && has_loose_figure { ClaimStatus::Unchecked } else { status }
}

fn add_once<T: PartialEq>(list: &mut Vec<T>, item: Option<T>) {
    let item = item.filter(|item| !list.contains(item));
    list.extend(item);
}
