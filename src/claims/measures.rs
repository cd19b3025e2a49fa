//! The figures of pairs, given or derived.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::findings::{Findings, Measure, Pair, statistics};

/// Measures each pair once, when it is first spoken of.
pub struct Pairs<'f> {
    findings: &'f Findings,
    measured: RefCell<FxHashMap<Pair, Measure>>,
}

impl<'f> Pairs<'f> {
    pub fn new(findings: &'f Findings) -> Self {
        Self { findings, measured: RefCell::default() }
    }

    /// Whether a pair that is not among them is known not to have been measured.
    pub fn are_listed(&self) -> bool {
        self.findings.listed_pairs.is_some()
    }

    pub fn measure(&self, pair: Pair) -> Measure {
        *self.measured.borrow_mut().entry(pair).or_insert_with(|| {
            let mut measure =
                self.findings.listed_pairs.as_ref().and_then(|all| all.get(&pair)).copied().unwrap_or_default();
            if measure.r.is_none() || measure.n.is_none() {
                let points = self.points(pair);
                let r = statistics::pearson(&points);
                measure = Measure { r: measure.r.or(r), n: measure.n.or(r.map(|_| points.len() as f64)), ..measure };
            }
            Measure { p: measure.p.or_else(|| statistics::p_value(measure.r?, measure.n?)), ..measure }
        })
    }

    pub fn points(&self, Pair(a, b): Pair) -> Vec<(f64, f64)> {
        self.findings.series[a].raw.paired_with(&self.findings.series[b].raw)
    }
}
