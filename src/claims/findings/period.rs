//! How long the data runs.

use serde_json::Value;

use super::dates::moment;
use super::input::{Raw, Stamp};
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
    pub(super) fn read(given: &Value) -> Option<Self> {
        let unit = given["unit"].as_str().and_then(|unit| seconds_in(&unit.to_ascii_lowercase()));
        if let Some((count, unit)) = given["length"].as_f64().filter(|count| *count > 0.0).zip(unit) {
            return Some(Self { length: count * unit, unit });
        }
        let (start, end) = (given["start"].as_str()?, given["end"].as_str()?);
        let between = moment(end)? - moment(start)?;
        let implied = match end.len() {
            ..=7 => MONTH,
            8..=10 => DAY,
            _ if between % DAY == 0.0 => DAY,
            _ => HOUR,
        };
        let unit = unit.unwrap_or(implied);
        (between >= 0.0).then_some(Self { length: between + implied, unit })
    }

    pub(super) fn of_stamps(raw: &Raw) -> Option<Self> {
        let [Stamp::Moment(first), .., Stamp::Moment(last)] = raw.stamps[..] else { return None };
        let between = (last - first) as f64 / 1e3;
        let step = between / (raw.stamps.len() - 1) as f64;
        let unit = UNITS.iter().map(|&(unit, _)| unit).find(|unit| *unit <= step * 1.1).unwrap_or(step);
        (between > 0.0).then_some(Self { length: between + step, unit })
    }

    /// Within a tenth, or within one of its units.
    pub fn agrees_with(self, seconds: f64) -> bool {
        (seconds - self.length).abs() <= (0.1 * self.length).max(self.unit) * (1.0 + 1e-9)
    }
}

impl std::fmt::Display for Period {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (unit, name) = UNITS.into_iter().find(|&(unit, _)| unit <= self.unit).unwrap_or((1.0, "second"));
        let count = (self.length / unit).round();
        write!(out, "{count} {name}{}", if count == 1.0 { "" } else { "s" })
    }
}
