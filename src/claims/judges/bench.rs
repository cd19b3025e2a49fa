//! What every judge is given, and what it answers.

use super::numbers::shown;
use crate::Thresholds;
use crate::base::text::excerpt;
use crate::claims::ClaimCell;
use crate::claims::findings::{Findings, Pair, SeriesId};
use crate::claims::measures::Pairs;

pub struct Bench<'b> {
    pub findings: &'b Findings,
    pub pairs: Pairs<'b>,
    pub thresholds: &'b Thresholds,
}

/// A judge gives none where the findings do not say.
#[derive(Default)]
pub struct Verdict {
    /// What is wrong, in one plain sentence. `None` if the figure confirms it.
    pub fault: Option<String>,
    pub figure: String,
    pub cells: Vec<ClaimCell>,
    /// The right figure, in place of the words at fault.
    pub replacement: Option<String>,
}

impl Verdict {
    pub(super) fn new(is_contradicted: bool, fault: impl FnOnce() -> String, figure: String) -> Option<Self> {
        Some(Self { fault: is_contradicted.then(fault), figure, ..Self::default() })
    }
}

impl Bench<'_> {
    pub(super) fn name(&self, series: SeriesId) -> String {
        excerpt(&self.findings.series[series].name)
    }

    /// A name as it reads in a sentence.
    pub(super) fn spoken(&self, series: SeriesId) -> String {
        self.name(series).replace('_', " ")
    }

    pub(super) fn spoken_pair(&self, Pair(a, b): Pair) -> String {
        format!("{} and {}", self.spoken(a), self.spoken(b))
    }

    pub(super) fn describe_pair(&self, pair: Pair) -> String {
        let measure = self.pairs.measure(pair);
        let figures = [("r", measure.r), ("n", measure.n), ("p", measure.p)].into_iter();
        let figures: Vec<_> = figures
            .filter_map(|(label, figure)| {
                Some(match figure? {
                    p if label == "p" && p < 1e-4 => "p < 0.0001".to_owned(),
                    figure => format!("{label} = {}", shown(figure)),
                })
            })
            .collect();
        let figures = if figures.is_empty() { "not among the measured pairs".to_owned() } else { figures.join(", ") };
        format!("{} and {}: {figures}", self.name(pair.0), self.name(pair.1))
    }
}
