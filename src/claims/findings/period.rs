//! How long the data runs.

use serde_json::Value;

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

/// Seconds from a fixed day, for `2026-03`, `2026-03-01` or `2026-03-01T09:30:00+01:00`.
pub(super) fn moment(text: &str) -> Option<f64> {
    let (date, time) = text.split_once(['T', ' ']).unwrap_or((text, ""));
    let mut parts = date.split('-').map(|part| part.parse::<u16>().ok().map(i64::from));
    let (year, month, day) = (parts.next()??, parts.next()??, parts.next().unwrap_or(Some(1))?);
    if year < 1000 || !(1..=12).contains(&month) || !(1..=31).contains(&day) {
        return None;
    }
    // Counted from March, so that a leap day ends its year.
    let (year, month) = if month < 3 { (year - 1, month + 9) } else { (year, month - 3) };
    let days = 365 * year + year / 4 - year / 100 + year / 400 + (153 * month + 2) / 5 + day;
    let (clock, zone) = time.split_at(time.find(['Z', '+', '-']).unwrap_or(time.len()));
    let offset = seconds_of(zone.get(1..).unwrap_or_default())? * if zone.starts_with('-') { -1.0 } else { 1.0 };
    Some(days as f64 * DAY + seconds_of(clock)? - offset)
}

fn seconds_of(clock: &str) -> Option<f64> {
    let parts = clock.split(':').filter(|part| !part.is_empty()).zip([HOUR, MINUTE, 1.0]);
    parts
        .map(|(part, unit)| {
            part.parse::<f64>().ok().filter(|count| (0.0..=60.0).contains(count)).map(|count| count * unit)
        })
        .sum()
}
