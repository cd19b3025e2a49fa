//! The values of one series.

use std::borrow::Borrow;

use serde_json::Value;

use super::cells::{self, Cell};
use super::stamps::{self, Stamp};

/// What a point without a `timestamp` may call it.
const TIME_KEYS: [&str; 11] =
    ["timestamp", "time", "datetime", "date", "ts", "period", "year", "quarter", "month", "week", "day"];

/// In order of time. A gap is NaN, so that positions stay.
#[derive(Clone, Debug, Default)]
pub struct Raw {
    pub values: Vec<f64>,
    /// One for each value, or none at all.
    pub stamps: Vec<Stamp>,
    /// The values were written as `14.4%`.
    pub is_in_percent: bool,
}

impl Raw {
    /// Fails with the place of an item and what is wrong with it, since a series without that item is another series.
    pub(super) fn read(items: impl Iterator<Item = impl Borrow<Value>>) -> Result<Self, (usize, &'static str)> {
        let (mut figures, mut times) = (Vec::new(), Vec::new());
        for (at, item) in items.enumerate() {
            let (figure, time) = point(item.borrow()).map_err(|fault| (at, fault))?;
            figures.push(figure);
            if !matches!(time, Cell::Gap) {
                times.resize_with(at, || Cell::Gap);
                times.push(time);
            }
        }
        let (values, is_in_percent) = (cells::numbers(&figures)?, figures.iter().any(Cell::is_percentage));
        if times.is_empty() {
            return Ok(Self { values, stamps: Vec::new(), is_in_percent });
        }
        let is_timeless = |&at: &usize| values[at].is_finite() && matches!(times.get(at), None | Some(Cell::Gap));
        if let Some(at) = (0..values.len()).find(is_timeless) {
            return Err((at, "has no timestamp, though other points have one"));
        }
        let (stamps, values) = stamps::in_order(&times)?.into_iter().map(|(stamp, at)| (stamp, values[at])).unzip();
        Ok(Self { values, stamps, is_in_percent })
    }

    pub fn has_same_numbers_as(&self, other: &Self) -> bool {
        self.numbers().eq(other.numbers())
    }

    pub fn numbers(&self) -> impl Iterator<Item = f64> {
        self.values.iter().copied().filter(|value| value.is_finite())
    }

    /// The values that two series have for the same timestamps or, lacking those, the same positions.
    pub fn paired_with(&self, other: &Self) -> Vec<(f64, f64)> {
        let mut pairs: Vec<(f64, f64)> = if self.stamps.is_empty() || other.stamps.is_empty() {
            let is_aligned = self.values.len() == other.values.len();
            self.values.iter().copied().zip(other.values.iter().copied()).filter(|_| is_aligned).collect()
        } else if self.stamps == other.stamps {
            self.values.iter().copied().zip(other.values.iter().copied()).collect()
        } else {
            let theirs: rustc_hash::FxHashMap<_, _> = other.stamps.iter().zip(&other.values).collect();
            let stamped = self.stamps.iter().zip(&self.values);
            stamped.filter_map(|(stamp, value)| Some((*value, **theirs.get(stamp)?))).collect()
        };
        pairs.retain(|(a, b)| a.is_finite() && b.is_finite());
        pairs
    }
}

/// An item's value and timestamp.
fn point(item: &Value) -> Result<(Cell, Cell), &'static str> {
    const MISSHAPEN: &str = "must be a number, or a point such as { \"timestamp\": \"2026-03-01\", \"value\": 7 }";
    let Some(fields) = item.as_object() else { return Ok((Cell::of(item).ok_or(MISSHAPEN)?, Cell::Gap)) };
    let is_time = |key: &str| TIME_KEYS.iter().any(|known| known.eq_ignore_ascii_case(key));
    let mut times = fields.iter().filter(|(key, _)| is_time(key)).map(|(_, time)| time);
    let time = match (fields.get("timestamp").or_else(|| times.next()), fields.contains_key("timestamp")) {
        (Some(_), false) if times.next().is_some() => {
            return Err("has several times; put the one that counts under \"timestamp\"");
        }
        (time, _) => time.unwrap_or(&Value::Null),
    };
    let value = match fields.get("value") {
        Some(value) => value,
        None if fields.iter().any(|(key, field)| !is_time(key) && cells::figure(field).is_some()) => {
            return Err(MISSHAPEN);
        }
        None => &Value::Null,
    };
    Cell::of(value).zip(Cell::of(time)).ok_or(MISSHAPEN)
}
