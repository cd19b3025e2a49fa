//! One judge a rule. Each holds an assertion against the findings, and knows nothing of words.

mod confidence;
mod correlation;
mod numbers;
mod pattern;
mod temporal;

use super::ClaimRule;
use super::assertion::Statement;
use super::findings::{Findings, Pair, Pairs, SeriesId};
use crate::Thresholds;
use crate::text::excerpt;

pub struct Bench<'b> {
    pub findings: &'b Findings,
    pub pairs: Pairs<'b>,
    pub thresholds: &'b Thresholds,
}

/// A judge gives none where the findings do not say.
pub struct Verdict {
    /// What is wrong, in one plain sentence. `None` if the figure confirms it.
    pub fault: Option<String>,
    pub figure: String,
}

impl Verdict {
    fn new(is_contradicted: bool, fault: impl FnOnce() -> String, figure: String) -> Option<Self> {
        Some(Self { fault: is_contradicted.then(fault), figure })
    }
}

impl Bench<'_> {
    pub fn judge(&self, statement: &Statement) -> Option<(ClaimRule, Verdict)> {
        let (rule, verdict) = match statement {
            Statement::Move(told) => (ClaimRule::TemporalAccuracy, temporal::movement(self, told)),
            Statement::Figure { series, figure, quantity } => {
                (ClaimRule::TemporalAccuracy, temporal::figure(self, *series, *figure, quantity))
            }
            Statement::Extent { series, seconds, is_exact } => {
                (ClaimRule::TemporalAccuracy, temporal::extent(self, *series, *seconds, *is_exact))
            }
            Statement::Readings { series, count } => {
                (ClaimRule::TemporalAccuracy, temporal::readings(self, *series, count))
            }
            Statement::Relation(relation) => (ClaimRule::CorrelationAccuracy, correlation::relation(self, relation)),
            Statement::Statistic { pair, statistic, quantity } => {
                (ClaimRule::CorrelationAccuracy, correlation::statistic(self, *pair, *statistic, quantity))
            }
            Statement::Pattern(told) => (ClaimRule::PatternAlignment, pattern::judge(self, told)),
            Statement::Inference(inference) => (ClaimRule::ConfidenceBounds, confidence::judge(self, inference)),
        };
        Some((rule, verdict?))
    }

    fn name(&self, series: SeriesId) -> String {
        excerpt(&self.findings.series[series].name)
    }

    /// A name as it reads in a sentence.
    fn spoken(&self, series: SeriesId) -> String {
        self.name(series).replace('_', " ")
    }

    fn spoken_pair(&self, Pair(a, b): Pair) -> String {
        format!("{} and {}", self.spoken(a), self.spoken(b))
    }

    fn describe_pair(&self, pair: Pair) -> String {
        let measure = self.pairs.measure(pair);
        let figures = [("r", measure.r), ("n", measure.n), ("p", measure.p)].into_iter();
        let figures: Vec<_> = figures
            .filter_map(|(label, figure)| {
                Some(match figure? {
                    p if label == "p" && p < 1e-4 => "p < 0.0001".to_owned(),
                    figure => format!("{label} = {}", numbers::shown(figure)),
                })
            })
            .collect();
        let figures = if figures.is_empty() { "not among the measured pairs".to_owned() } else { figures.join(", ") };
        format!("{} and {}: {figures}", self.name(pair.0), self.name(pair.1))
    }
}
