//! What an analysis computed, with the figures that it leaves out derived.

mod cells;
mod dates;
mod input;
mod names;
mod pairs;
mod patterns;
mod period;
mod raw;
mod series;
mod shape;
mod stamps;
pub(super) mod statistics;

use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::Value;

use self::input::list;
pub(super) use self::names::Named;
use self::names::Names;
pub(super) use self::pairs::{Measure, Pair};
pub(super) use self::patterns::{Detected, Patterns, Types};
pub(super) use self::period::Period;
use self::raw::Raw;
pub(super) use self::series::{Series, SeriesId, Trend};
use super::english::key_of;
use crate::OptionsError;

/// What an analysis computed: `temporal`, `pattern`, `correlation`, `series` and `aliases`.
#[derive(Clone, Debug, Default)]
pub struct Findings {
    given: Value,
    pub(super) series: Vec<Series>,
    pub(super) names: Names,
    pub(super) period: Option<Period>,
    pub(super) patterns: Patterns,
    /// `None` unless `correlation.pairs` is a list.
    pub(super) listed_pairs: Option<FxHashMap<Pair, Measure>>,
    /// The keys of the series' units.
    pub(super) units: FxHashSet<String>,
}

impl Findings {
    /// Reads parsed JSON. It fails, naming the place, if figures that were given cannot be read.
    pub fn from_value(value: &Value) -> Result<Self, OptionsError> {
        let (given, raw) = input::from_value(value)?;
        Self::new(given, raw)
    }

    /// Reads JSON or YAML. Long raw series in JSON take far less memory this way than as a `Value`.
    pub fn parse(text: &str) -> Result<Self, OptionsError> {
        let document = crate::host::parse_data("the input", text)?;
        if document.root().is_null() && document.root().spelling() != "null" {
            return Err(OptionsError("the input is empty".to_owned()));
        }
        let (given, raw) = input::from_node(document.root())?;
        Self::new(given, raw)
    }

    /// All that was given, except that each of `series` has lost its lists `values` and `points`.
    pub fn given(&self) -> &Value {
        &self.given
    }

    fn new(given: Value, raw: Vec<Raw>) -> Result<Self, OptionsError> {
        shape::check(&given, &raw)?;
        let mut known = Known::default();
        let stats = &given["temporal"]["stats"];
        let by_key = stats.as_object().into_iter().flatten().map(|(name, entry)| (name.as_str(), entry));
        for (name, entry) in by_key.chain(list(stats).filter_map(|entry| Some((entry["name"].as_str()?, entry)))) {
            known.series(name).read_stats(entry)?;
        }
        for (entry, raw) in list(&given["series"]).zip(raw) {
            if let Some(name) = entry["name"].as_str() {
                known.series(name).read_raw(entry, raw)?;
            }
        }
        for (name, aliases) in given["aliases"].as_object().into_iter().flatten() {
            known.series(name).add_aliases(aliases);
        }
        known.admit_aliases();
        let listed_pairs = pairs::read(&given["correlation"]["pairs"], &mut |name| known.id(name));
        let patterns = Patterns::read(&given["pattern"], &mut |name| known.id(name));
        let period = Period::read(&given["temporal"]["period"], "temporal")?;
        let mut series = known.all;
        if series.is_empty() && listed_pairs.is_none() && !patterns.are_listed && period.is_none() {
            shape::check_idle(&given)?;
        }
        series.iter_mut().for_each(|series| series.derive(period));
        let units = series.iter().filter_map(|series| series.unit_text.as_deref().map(key_of)).collect();
        Ok(Self { names: Names::new(&series, &patterns), series, period, patterns, listed_pairs, units, given })
    }
}

/// The series met so far. Spellings of one name are one series.
#[derive(Default)]
struct Known {
    all: Vec<Series>,
    by_key: FxHashMap<String, SeriesId>,
}

impl Known {
    fn id(&mut self, name: &str) -> SeriesId {
        *self.by_key.entry(key_of(name)).or_insert_with(|| {
            self.all.push(Series::named(name));
            self.all.len() - 1
        })
    }

    fn series(&mut self, name: &str) -> &mut Series {
        let id = self.id(name);
        &mut self.all[id]
    }

    /// A pair or a pattern may name its series by an alias.
    fn admit_aliases(&mut self) {
        for (id, series) in self.all.iter().enumerate() {
            for alias in &series.aliases {
                self.by_key.entry(key_of(alias)).or_insert(id);
            }
        }
    }
}
