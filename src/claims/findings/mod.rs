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
pub(super) mod tables;

use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::Value;

use self::input::{Parted, list};
pub(super) use self::names::Named;
use self::names::Names;
pub(super) use self::pairs::{Measure, Pair};
pub(super) use self::patterns::{Detected, Patterns, Types};
pub(super) use self::period::Period;
pub(super) use self::series::{Series, SeriesId, Trend};
use self::tables::Table;
use super::english::key_of;
use crate::OptionsError;

/// What an analysis computed: `tables`, `temporal`, `pattern`, `correlation`, `series` and `aliases`.
#[derive(Clone, Debug, Default)]
pub struct Findings {
    given: Value,
    pub(super) tables: Vec<Table>,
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
        Self::new(input::part(value)?)
    }

    /// Reads JSON or YAML, or one table in CSV or Markdown. Long data takes far less memory this way than as a `Value`.
    pub fn parse(text: &str) -> Result<Self, OptionsError> {
        if tables::text::is_table(text) {
            return Self::parse_table(text);
        }
        let document = crate::host::parse_data("the input", text)?;
        if document.root().is_null() && document.root().spelling() != "null" {
            return Err(OptionsError("the input is empty".to_owned()));
        }
        Self::new(input::part(document.root())?)
    }

    /// Reads one table in CSV or Markdown.
    pub fn parse_table(text: &str) -> Result<Self, OptionsError> {
        Self::new(input::of_grid(tables::text::read(text))?)
    }

    /// These findings as the input of a validation step, whose other keys come from `step`.
    pub fn in_step(mut self, step: &Self) -> Result<Self, OptionsError> {
        if !step.is_empty() {
            return Err(OptionsError("the input has findings of its own; give them in one place".to_owned()));
        }
        let fields = [&self.given, &step.given].into_iter().filter_map(Value::as_object).flatten();
        self.given = fields.map(|(key, field)| (key.clone(), field.clone())).collect();
        Ok(self)
    }

    /// All that was given, but for each series' `values` and `points` and each table's `rows` and `csv`.
    pub fn given(&self) -> &Value {
        &self.given
    }

    fn is_empty(&self) -> bool {
        self.tables.is_empty()
            && self.series.is_empty()
            && self.listed_pairs.is_none()
            && !self.patterns.are_listed
            && self.period.is_none()
    }

    fn new(Parted { given, raw, grids }: Parted) -> Result<Self, OptionsError> {
        shape::check(&given, &raw)?;
        let table = |(at, grid)| {
            let table = Table::new(at, &given["tables"][at], grid, &given["aliases"]);
            table.map_err(|fault| OptionsError(format!("tables[{at}] {fault}")))
        };
        let mut tables: Vec<Table> = grids.into_iter().enumerate().map(table).collect::<Result<_, _>>()?;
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
        for (name, raw) in tables.iter().flat_map(Table::columns) {
            let series = known.series(name);
            if series.raw.values.is_empty() {
                (series.raw, series.is_column) = (raw, true);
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
        series.iter_mut().for_each(|series| series.derive(period));
        tables.extend(Table::of_series(&series));
        let units = series.iter().filter_map(|series| series.unit_text.as_deref().map(key_of)).collect();
        let names = Names::new(&series, &patterns);
        let findings = Self { given, tables, series, names, period, patterns, listed_pairs, units };
        if findings.is_empty() {
            shape::check_idle(&findings.given)?;
        }
        Ok(findings)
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
