//! The patterns that were detected.

use rustc_hash::FxHashMap;
use serde_json::Value;

use super::SeriesId;
use super::cells::{figure, share};
use super::input::list;
use crate::claims::english::{Class, classes, key_of, lexicon, tokens};

/// A set of the built-in types, or one of the host's own by its key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Types {
    BuiltIn(Class),
    Own(String),
    Any,
}

#[derive(Clone, Debug)]
pub struct Detected {
    pub name: String,
    pub types: Types,
    pub series: Option<SeriesId>,
    pub confidence: Option<f64>,
    pub peak: Option<String>,
    pub count: Option<f64>,
}

#[derive(Clone, Debug, Default)]
pub struct Patterns {
    /// `detectedPatterns` is a list, so that what is not in it was not found.
    pub are_listed: bool,
    pub all: Vec<Detected>,
    by_series: FxHashMap<Option<SeriesId>, Vec<usize>>,
}

impl Patterns {
    pub(super) fn read(given: &Value, id_of: &mut dyn FnMut(&str) -> SeriesId) -> Self {
        let mut patterns = Self { are_listed: given["detectedPatterns"].is_array(), ..Self::default() };
        for entry in list(&given["detectedPatterns"]).chain(list(&given["matches"])) {
            let Some(name) = [entry, &entry["type"], &entry["pattern"]].into_iter().find_map(Value::as_str) else {
                continue;
            };
            let series = entry["series"].as_str().map(&mut *id_of);
            patterns.by_series.entry(series).or_default().push(patterns.all.len());
            patterns.all.push(Detected {
                name: name.to_owned(),
                types: Types::named(name),
                series,
                confidence: share(&entry["confidence"]).or(share(&given["confidence"])),
                peak: entry["peak"].as_str().map(str::to_owned),
                count: figure(&entry["count"]),
            });
        }
        patterns
    }

    /// The entries for one series, or for any.
    pub fn about(&self, series: Option<SeriesId>) -> Vec<&Detected> {
        if series.is_none() {
            return self.all.iter().collect();
        }
        [series, None].iter().filter_map(|key| self.by_series.get(key)).flatten().map(|&at| &self.all[at]).collect()
    }
}

impl Types {
    /// A type is built in if every word of it is one of the vocabulary's for patterns.
    fn named(name: &str) -> Self {
        let (tokens, mut at, mut all) = (tokens::tokenize(name, 0), 0, Class::empty());
        while at < tokens.len() {
            match lexicon::phrase_at(&tokens[at..]) {
                Some((length, class)) if class.intersects(classes!(CADENCE | CYCLE | CYCLIC | EVENT)) => {
                    (at, all) = (at + length, all | class);
                }
                _ => return Self::Own(key_of(name)),
            }
        }
        // "weekly-seasonality" is weekly.
        let shorter = all & classes!(DAILY | WEEKLY | MONTHLY);
        let cadence = if shorter.is_empty() { all & Class::YEARLY } else { shorter };
        match cadence | (all & Class::EVENT) {
            types if !types.is_empty() => Self::BuiltIn(types),
            _ if all.is_empty() => Self::Own(key_of(name)),
            _ => Self::BuiltIn(Class::CADENCE),
        }
    }

    /// Whether a text that speaks of these types is borne out by the entry.
    pub fn admit(&self, entry: &Detected) -> bool {
        match (self, &entry.types) {
            (Self::Any, _) => true,
            (Self::BuiltIn(said), Self::BuiltIn(found)) => {
                let odd = classes!(SPIKE | DIP | OUTLIER);
                said.intersects(*found)
                    || (said.intersects(odd) && found.intersects(odd) && (*said | *found).contains(Class::OUTLIER))
            }
            (said, found) => said == found,
        }
    }
}
