//! How long the data runs.

use serde_json::Value;

use super::cells::figure;
use super::dates::{NoMoment, ORDERS, moment};
use super::raw::Raw;
use super::stamps::Stamp;
use crate::OptionsError;
use crate::base::value::text_of;
use crate::claims::english::units::{DAY, HOUR, MINUTE, MONTH, WEEK, YEAR, seconds_in};

const UNITS: [(f64, &str); 7] = [
    (YEAR, "year"),
    (3.0 * MONTH, "quarter"),
    (MONTH, "month"),
    (WEEK, "week"),
    (DAY, "day"),
    (HOUR, "hour"),
    (MINUTE, "minute"),
];

/// Both in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Period {
    pub length: f64,
    pub unit: f64,
}

impl Period {
    /// `owner` is what it is the period of.
    pub(super) fn read(given: &Value, owner: &str) -> Result<Option<Self>, OptionsError> {
        let unit = given["unit"].as_str().and_then(|unit| seconds_in(&unit.to_ascii_lowercase()));
        if let Some((count, unit)) = figure(&given["length"]).filter(|count| *count > 0.0).zip(unit) {
            return Ok(Some(Self { length: count * unit, unit }));
        }
        let [start, end] = ["start", "end"].map(|key| {
            let readings = ORDERS.map(|order| moment(text_of(&given[key]).trim(), order));
            if readings.iter().all(|reading| *reading == Err(NoMoment::Impossible)) {
                return Err(OptionsError(format!("the period of {owner} has as its {key} a date that does not exist")));
            }
            let first = readings.iter().flatten().next().copied();
            Ok(first.filter(|first| readings.iter().flatten().all(|other| other == first)))
        });
        let Some((start, end)) = start?.zip(end?) else { return Ok(None) };
        let between = seconds_between(start.start, end.start);
        let implied = if end.length < DAY && between % DAY == 0.0 { DAY } else { end.length };
        Ok((between >= 0.0).then_some(Self { length: between + implied, unit: unit.unwrap_or(implied) }))
    }

    pub(super) fn of_stamps(raw: &Raw) -> Option<Self> {
        let [Stamp::Moment(first), .., Stamp::Moment(last)] = raw.stamps[..] else { return None };
        let between = seconds_between(first, last);
        let step = between / (raw.stamps.len() - 1) as f64;
        let unit = UNITS.iter().map(|&(unit, _)| unit).find(|unit| *unit <= step * 1.1).unwrap_or(step);
        (between > 0.0).then_some(Self { length: between + step, unit })
    }

    /// Within a tenth, or within one of its units.
    pub fn agrees_with(self, seconds: f64) -> bool {
        (seconds - self.length).abs() <= (0.1 * self.length).max(self.unit) * (1.0 + 1e-9)
    }
}

fn seconds_between(start: i64, end: i64) -> f64 {
    (end - start) as f64 / 1e6
}

impl std::fmt::Display for Period {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (unit, name) = UNITS.into_iter().find(|&(unit, _)| unit <= self.unit).unwrap_or((1.0, "second"));
        let count = (self.length / unit).round();
        write!(out, "{count} {name}{}", if count == 1.0 { "" } else { "s" })
    }
}
