//! How two series relate.

use rustc_hash::FxHashMap;
use serde_json::Value;

use super::SeriesId;
use super::cells::{figure, share};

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
                r: figure(&entry["r"]).filter(|r| r.abs() <= 1.0 + 1e-9),
                n: figure(&entry["n"]).filter(|n| *n >= 0.0),
                p: share(&entry["p"]),
                is_causal: entry["causal"] == true,
                is_listed: true,
            });
        }
    }
    Some(listed)
}
