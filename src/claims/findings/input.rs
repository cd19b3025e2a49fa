//! Parting the raw series from the rest of the input, since only they can be long.

use std::hash::BuildHasher;

use indexmap::IndexMap;
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use super::dates::moment;

/// One series' values in order of time. What is no number is NaN, so that positions stay.
#[derive(Clone, Debug, Default)]
pub struct Raw {
    pub values: Vec<f64>,
    /// One for each value, or none at all.
    pub stamps: Vec<Stamp>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Stamp {
    Missing,
    /// An ISO date or time, in milliseconds.
    Moment(i64),
    /// In thousandths, of a unit that is not known.
    Number(i64),
    /// The hash of any other text.
    Label(u64),
}

const LISTS: [&str; 2] = ["values", "points"];

pub fn from_value(value: &Value) -> (Value, Vec<Raw>) {
    let Some(fields) = value.as_object() else { return (value.clone(), Vec::new()) };
    let mut all = Vec::new();
    let mut part = |entry: &Value| {
        let mut raw = Raw::default();
        if let Some(items) = LISTS.iter().filter_map(|key| entry[key].as_array()).find(|items| !items.is_empty()) {
            items.iter().for_each(|item| raw.push(item));
        }
        all.push(raw.in_order());
        let Some(fields) = entry.as_object() else { return entry.clone() };
        let kept = fields.iter().filter(|(key, _)| !LISTS.contains(&key.as_str()));
        kept.map(|(key, field)| (key.clone(), field.clone())).collect()
    };
    let given = fields.iter().map(|(key, field)| match field.as_array().filter(|_| key == "series") {
        Some(entries) => (key.clone(), entries.iter().map(&mut part).collect()),
        None => (key.clone(), field.clone()),
    });
    (Value::Object(given.collect()), all)
}

/// `None` unless the text is a JSON object.
pub fn from_json(text: &str) -> Option<(Value, Vec<Raw>)> {
    let (mut given, mut all) = (Map::new(), Vec::new());
    for (key, field) in fields_of(text.trim_start_matches('\u{feff}'))? {
        let value = match items_of(field).filter(|_| key == "series") {
            Some(entries) => entries.into_iter().map(|entry| part_entry(entry, &mut all)).collect(),
            None => value_of(field),
        };
        given.insert(key, value);
    }
    Some((Value::Object(given), all))
}

fn part_entry(entry: &RawValue, all: &mut Vec<Raw>) -> Value {
    let (mut raw, mut fields) = (Raw::default(), fields_of(entry.get()));
    for key in LISTS {
        let items = fields.as_mut().and_then(|fields| items_of(fields.shift_remove(key)?));
        if raw.values.is_empty() {
            items.into_iter().flatten().for_each(|item| raw.push(&value_of(item)));
        }
    }
    all.push(raw.in_order());
    fields.map_or_else(
        || value_of(entry),
        |fields| fields.into_iter().map(|(key, field)| (key, value_of(field))).collect(),
    )
}

fn fields_of(json: &str) -> Option<IndexMap<String, &RawValue>> {
    serde_json::from_str(json).ok()
}

fn items_of(json: &RawValue) -> Option<Vec<&RawValue>> {
    json.get().starts_with('[').then(|| serde_json::from_str(json.get()).ok())?
}

/// The project's own parser takes what serde refuses: half a surrogate pair, or deeper nesting.
fn value_of(json: &RawValue) -> Value {
    serde_json::from_str(json.get()).or_else(|_| crate::host::parse_value("", json.get())).unwrap_or_default()
}

impl Raw {
    fn push(&mut self, item: &Value) {
        let Some(point) = item.as_object() else { return self.values.push(item.as_f64().unwrap_or(f64::NAN)) };
        self.stamps.resize(self.values.len(), Stamp::Missing);
        self.values.push(point.get("value").and_then(Value::as_f64).unwrap_or(f64::NAN));
        self.stamps.push(match point.get("timestamp") {
            Some(Value::String(text)) => match moment(text) {
                Some(seconds) => Stamp::Moment((seconds * 1e3).round() as i64),
                None => Stamp::Label(label_hash(text)),
            },
            other => other
                .and_then(Value::as_f64)
                .map_or(Stamp::Missing, |number| Stamp::Number((number * 1e3).round() as i64)),
        });
    }

    /// An export that starts with the newest point is still read from first to last.
    fn in_order(mut self) -> Self {
        if self.stamps.iter().all(|stamp| *stamp == Stamp::Missing) {
            self.stamps = Vec::new();
            return self;
        }
        self.stamps.resize(self.values.len(), Stamp::Missing);
        if !self.stamps.is_sorted()
            && self.stamps.iter().all(|stamp| matches!(stamp, Stamp::Moment(_) | Stamp::Number(_)))
        {
            let mut points: Vec<_> = self.stamps.into_iter().zip(self.values).collect();
            points.sort_by_key(|&(stamp, _)| stamp);
            (self.stamps, self.values) = points.into_iter().unzip();
        }
        self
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
            let stamped = self.stamps.iter().zip(&self.values).filter(|(stamp, _)| **stamp != Stamp::Missing);
            stamped.filter_map(|(stamp, value)| Some((*value, **theirs.get(stamp)?))).collect()
        };
        pairs.retain(|(a, b)| a.is_finite() && b.is_finite());
        pairs
    }
}

/// Sixty-four bits in wasm too, where a million labels would collide in thirty-two.
fn label_hash(text: &str) -> u64 {
    std::hash::BuildHasherDefault::<std::hash::DefaultHasher>::default().hash_one(text)
}

pub fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

pub fn share(value: &Value) -> Option<f64> {
    value.as_f64().filter(|share| (0.0..=1.0).contains(share))
}
