//! The parts of one sentence with their verdicts, from the series' reader and from each table's.

use std::ops::Range;

use super::ClaimRule;
use super::assertion::{Assertion, Statement};
use super::findings::{Pair, SeriesId};
use super::grounding::{TableReader, figures_in};
use super::judges::tables::{self, Desk};
use super::judges::{Bench, Verdict, judge, numbers};
use super::query::{Figure, Query, Role, Timing, Told};
use super::reading::ReadSentence;

/// Words that were held against a figure.
pub struct Part {
    pub span: Range<usize>,
    pub rule: ClaimRule,
    pub verdict: Verdict,
    pub series: Option<SeriesId>,
    pub pair: Option<Pair>,
}

pub struct Parts {
    /// What is wrong comes first, and then the order of the text.
    pub judged: Vec<Part>,
    /// Figures that no part holds, with whether any cell or total equals them.
    pub loose: Vec<(Range<usize>, bool)>,
}

fn overlap(one: &Range<usize>, other: &Range<usize>) -> bool {
    one.start < other.end && other.start < one.end
}

impl Parts {
    pub fn of(claim: &str, read: &ReadSentence, bench: &Bench, desks: &[Desk], readers: &mut [TableReader]) -> Self {
        let mut judged = of_series(bench, &read.assertions);
        let (by_series, mut figures) = (judged.len(), None);
        for (desk, reader) in desks.iter().zip(readers) {
            let queries = reader.read(&read.span, read.block);
            // One table's label may be another's figure.
            let own = figures_of(&queries);
            figures = Some(figures.map_or(own.clone(), |mut known: Vec<(Range<usize>, Figure)>| {
                known.retain(|(span, _)| own.iter().any(|(other, _)| other == span));
                known
            }));
            let is_new = |query: &&Query| {
                let is_dated = |time: &Timing| time.is_said() && *time != Timing::whole();
                desk.table.place.is_some()
                    || (is_dated(&query.scopes[0].time)
                        && !judged[..by_series].iter().any(|part| overlap(&part.span, &query.span)))
            };
            let part = |query: &Query| {
                let (rule, verdict) = tables::judge(desk, claim, query)?;
                Some(Part { span: query.span.clone(), rule, verdict, series: None, pair: None })
            };
            let found: Vec<Part> = queries.iter().filter(is_new).filter_map(part).collect();
            judged.extend(found);
        }
        // What one table bears out, another does not contradict.
        let confirmed: Vec<_> = judged[by_series..]
            .iter()
            .filter(|part| part.verdict.fault.is_none())
            .map(|part| (part.span.clone(), part.verdict.cells.first().map(|cell| cell.table)))
            .collect();
        let is_borne_out = |part: &Part| {
            confirmed
                .iter()
                .any(|(span, table)| *span == part.span && *table != part.verdict.cells.first().map(|cell| cell.table))
        };
        judged.retain(|part| part.verdict.fault.is_none() || !is_borne_out(part));
        let mut figures = figures.unwrap_or_else(|| figures_in(claim, &read.span));
        let holds = |(at, part): (usize, &Part), span: &Range<usize>| {
            part.span == *span || (at < by_series && overlap(&part.span, span))
        };
        figures.retain(|(span, _)| !judged.iter().enumerate().any(|part| holds(part, span)));
        judged.sort_by_key(|part| (part.verdict.fault.is_none(), part.verdict.replacement.is_none(), part.span.start));
        let is_known =
            |figure: &Figure| desks.iter().any(|desk| tables::is_in_table(desk, figure)) || is_of_series(bench, figure);
        Self { judged, loose: figures.into_iter().map(|(span, figure)| (span, is_known(&figure))).collect() }
    }
}

/// The limit in "four customers brought in over $100K" is judged with the count.
fn figures_of(queries: &[Query]) -> Vec<(Range<usize>, Figure)> {
    let is_limit = |figure: &Figure| {
        queries.iter().any(|query| matches!(&query.told, Told::Figure(_, Role::Count(count)) if count.limit.as_ref().is_some_and(|limit| limit.digits == figure.digits)))
    };
    let figure = |query: &Query| match &query.told {
        Told::Figure(figure, _) if !is_limit(figure) => Some((query.span.clone(), figure.clone())),
        _ => None,
    };
    queries.iter().filter_map(figure).collect()
}

/// A clause that breaks an accuracy rule is not also judged for its confidence.
fn of_series(bench: &Bench, assertions: &[Assertion]) -> Vec<Part> {
    let is_of_table = |statement: &Statement| statement.series().is_some_and(|id| bench.findings.series[id].is_column);
    let has_own_series =
        bench.findings.series.iter().any(|series| !series.is_column) || bench.findings.period.is_some();
    let is_of_extent =
        |statement: &Statement| matches!(statement, Statement::Extent { .. } | Statement::Readings { .. });
    let own = assertions
        .iter()
        .filter(|Assertion { statement, .. }| !is_of_table(statement) && (has_own_series || !is_of_extent(statement)));
    let judged: Vec<_> = own.filter_map(|assertion| Some((assertion, judge(bench, &assertion.statement)?))).collect();
    let is_inaccurate = |(_, (rule, verdict)): &&(_, (ClaimRule, Verdict))| {
        *rule != ClaimRule::ConfidenceBounds && verdict.fault.is_some()
    };
    let inaccurate: Vec<usize> = judged.iter().filter(is_inaccurate).map(|(assertion, _)| assertion.clause).collect();
    let kept = judged.into_iter().filter(|(assertion, (rule, _))| {
        *rule != ClaimRule::ConfidenceBounds || !inaccurate.contains(&assertion.clause)
    });
    let part = |(Assertion { span, statement, .. }, (rule, verdict)): (&Assertion, _)| Part {
        span: span.clone(),
        rule,
        verdict,
        series: statement.series(),
        pair: statement.pair(),
    };
    kept.map(part).collect()
}

fn is_of_series(bench: &Bench, Figure { quantity, .. }: &Figure) -> bool {
    bench.findings.series.iter().filter(|series| !series.is_column).any(|series| {
        let figures = [
            series.count,
            series.mean,
            series.median,
            series.min,
            series.max,
            series.sum,
            series.first,
            series.last,
            series.change,
            series.percent_change,
        ];
        let scales = numbers::scales(quantity, series);
        let is_quoted = |value: f64| {
            scales
                .iter()
                .chain(&[1.0])
                .any(|scale| ((value * scale).abs() - quantity.value.abs()).abs() <= quantity.step / 2.0)
        };
        figures.into_iter().flatten().chain(series.raw.numbers()).any(is_quoted)
    })
}
