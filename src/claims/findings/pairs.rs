//! How two series relate.

use std::cell::RefCell;

use rustc_hash::FxHashMap;
use serde_json::Value;

use super::{Findings, SeriesId, share, statistics};

/// Unordered: the lower id comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pair(pub SeriesId, pub SeriesId);

impl Pair {
    pub fn of(one: SeriesId, other: SeriesId) -> Option<Self> {
        (one != other).then_some(Self(one.min(other), one.max(other)))
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Measure {
    pub r: Option<f64>,
    pub n: Option<f64>,
    pub p: Option<f64>,
    pub is_causal: bool,
    pub is_listed: bool,
}

pub(super) fn read(given: &Value, id_of: &mut dyn FnMut(&str) -> SeriesId) -> Option<FxHashMap<Pair, Measure>> {
    let mut listed = FxHashMap::default();
    for entry in given.as_array()? {
        let [a, b] = ["a", "b"].map(|side| entry[side].as_str().map(&mut *id_of));
        if let Some(pair) = a.zip(b).and_then(|(a, b)| Pair::of(a, b)) {
            listed.entry(pair).or_insert(Measure {
                r: entry["r"].as_f64().filter(|r| r.abs() <= 1.0 + 1e-9),
                n: entry["n"].as_f64().filter(|n| *n >= 0.0),
                p: share(&entry["p"]),
                is_causal: entry["causal"] == true,
                is_listed: true,
            });
        }
    }
    Some(listed)
}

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
