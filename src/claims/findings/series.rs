//! One series and its figures.

use serde_json::Value;

use super::cells;
use super::input::list;
use super::raw::Raw;
use super::{Period, statistics};
use crate::base::text::quoted;
use crate::claims::english::stems_of;
use crate::claims::english::units::Unit;
use crate::{OptionsError, Thresholds};

pub type SeriesId = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trend {
    Increasing,
    Decreasing,
    Stable,
}

#[derive(Clone, Debug, Default)]
pub struct Series {
    pub name: String,
    pub aliases: Vec<String>,
    /// The stems of its name, aliases and unit.
    pub words: Vec<String>,
    pub unit_text: Option<String>,
    pub unit: Option<Unit>,
    pub higher_is_better: Option<bool>,
    pub period: Option<Period>,
    pub count: Option<f64>,
    pub mean: Option<f64>,
    pub median: Option<f64>,
    pub min: Option<f64>,
    pub max: Option<f64>,
    pub sum: Option<f64>,
    pub first: Option<f64>,
    pub last: Option<f64>,
    pub change: Option<f64>,
    pub percent_change: Option<f64>,
    pub slope: Option<f64>,
    given_trend: Option<Trend>,
    pub raw: Raw,
    /// A table's column, which is a series only so that it can be related to another.
    pub is_column: bool,
    /// Several entries have this name and disagree, so none of them is used.
    is_disputed: bool,
}

impl Series {
    pub(super) fn named(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    pub(super) fn read_stats(&mut self, entry: &Value) -> Result<(), OptionsError> {
        let figures = [
            ("count", &mut self.count),
            ("mean", &mut self.mean),
            ("median", &mut self.median),
            ("min", &mut self.min),
            ("max", &mut self.max),
            ("sum", &mut self.sum),
            ("first", &mut self.first),
            ("last", &mut self.last),
            ("change", &mut self.change),
            ("percentChange", &mut self.percent_change),
            ("slope", &mut self.slope),
        ];
        for (key, figure) in figures {
            *figure = figure.or(cells::figure(&entry[key]));
        }
        self.given_trend = match entry["trend"].as_str().map(str::to_ascii_lowercase).as_deref() {
            Some("increasing" | "up") => Some(Trend::Increasing),
            Some("decreasing" | "down") => Some(Trend::Decreasing),
            Some("stable" | "flat") => Some(Trend::Stable),
            _ => self.given_trend,
        };
        self.read_description(entry)
    }

    pub(super) fn read_raw(&mut self, entry: &Value, raw: Raw) -> Result<(), OptionsError> {
        if self.raw.values.is_empty() {
            self.raw = raw;
        } else {
            self.is_disputed |= !raw.values.is_empty() && !raw.has_same_numbers_as(&self.raw);
        }
        self.read_description(entry)
    }

    fn read_description(&mut self, entry: &Value) -> Result<(), OptionsError> {
        self.unit_text = self.unit_text.take().or_else(|| entry["unit"].as_str().map(str::to_owned));
        self.higher_is_better = self.higher_is_better.or(entry["higherIsBetter"].as_bool());
        self.period = self.period.or(Period::read(&entry["period"], &quoted(&self.name))?);
        self.add_aliases(&entry["aliases"]);
        Ok(())
    }

    pub(super) fn add_aliases(&mut self, aliases: &Value) {
        self.aliases.extend(list(aliases).filter_map(Value::as_str).map(str::to_owned));
    }

    /// A given figure wins over one from other figures, and that over one from raw values.
    pub(super) fn derive(&mut self, shared_period: Option<Period>) {
        if self.is_disputed {
            self.raw = Raw::default();
        }
        if self.raw.is_in_percent {
            self.unit_text.get_or_insert_with(|| "%".to_owned());
        }
        self.derive_from_figures();
        let mut numbers: Vec<f64> = self.raw.numbers().collect();
        if let Some((&first, &last)) = numbers.first().zip(numbers.last()) {
            let (count, sum) = (numbers.len() as f64, numbers.iter().sum::<f64>());
            self.min = self.min.or(numbers.iter().copied().reduce(f64::min));
            self.max = self.max.or(numbers.iter().copied().reduce(f64::max));
            self.slope = self.slope.or_else(|| statistics::slope(&numbers));
            self.median = self.median.or_else(|| statistics::median(&mut numbers));
            fill(&mut self.count, Some(count));
            fill(&mut self.sum, Some(sum));
            fill(&mut self.mean, Some(sum / count));
            // One value shows no change.
            fill(&mut self.first, Some(first).filter(|_| count > 1.0));
            fill(&mut self.last, Some(last));
            self.derive_from_figures();
        }
        self.period = self.period.or(shared_period).or_else(|| Period::of_stamps(&self.raw));
        self.words = [&self.name]
            .into_iter()
            .chain(&self.aliases)
            .chain(&self.unit_text)
            .flat_map(|text| stems_of(text))
            .collect();
        self.unit = self.unit_text.as_deref().and_then(Unit::named).or_else(|| self.unit_in_name());
    }

    fn derive_from_figures(&mut self) {
        fill(&mut self.first, self.last.zip(self.change).map(|(last, change)| last - change));
        fill(&mut self.last, self.first.zip(self.change).map(|(first, change)| first + change));
        fill(&mut self.change, self.first.zip(self.last).map(|(first, last)| last - first));
        fill(
            &mut self.change,
            self.first.zip(self.percent_change).map(|(first, percent)| first.abs() * percent / 100.0),
        );
        fill(&mut self.last, self.first.zip(self.change).map(|(first, change)| first + change));
        fill(&mut self.percent_change, self.first.zip(self.change).map(|(first, change)| 100.0 * change / first.abs()));
        fill(&mut self.mean, self.sum.zip(self.count).map(|(sum, count)| sum / count));
        fill(&mut self.sum, self.mean.zip(self.count).map(|(mean, count)| mean * count));
    }

    /// `latency_ms`, `sleep_hours`
    pub(super) fn unit_in_name(&self) -> Option<Unit> {
        let [.., before, last] = &stems_of(&self.name)[..] else { return None };
        Unit::known(last).filter(|unit| before != "per" && *unit != Unit::Points && last != "night")
    }

    pub fn trend(&self, thresholds: &Thresholds) -> Option<Trend> {
        let fitted =
            || Some(100.0 * self.slope? * (self.count? - 1.0) / self.mean?.abs()).filter(|percent| !percent.is_nan());
        self.given_trend.or_else(|| {
            Some(match fitted().or(self.percent_change)? {
                percent if percent.abs() < thresholds.stable => Trend::Stable,
                percent if percent > 0.0 => Trend::Increasing,
                _ => Trend::Decreasing,
            })
        })
    }

    /// Whether "per week" or "weekly" says only how often it was measured.
    pub fn is_measured_every(&self, seconds: f64) -> bool {
        let Some(period) = self.period else { return true };
        let step = self.count.map(|count| period.length / count);
        let is_step = |step: f64| (0.65..1.5).contains(&(step / seconds));
        step.is_some_and(is_step) || (period.unit == seconds && step.is_none_or(|step| step > seconds / 2.0))
    }
}

fn fill(figure: &mut Option<f64>, derived: Option<f64>) {
    *figure = figure.or(derived.filter(|number| number.is_finite()));
}
