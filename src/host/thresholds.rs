//! The thresholds of the claims check.

use serde::de::Error;
use serde::{Deserialize, Deserializer};

/// `config.claims`. Start from `Thresholds::default()`.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
#[non_exhaustive]
pub struct Thresholds {
    /// A series without a given trend is stable if it moves by less than this, in percent.
    #[serde(deserialize_with = "amount")]
    pub stable: f64,
    /// "Flat" is wrong for a move of more than this, in percent.
    #[serde(deserialize_with = "amount")]
    pub steady: f64,
    /// "Soared" is wrong for a move of less than this, in percent.
    #[serde(deserialize_with = "amount")]
    pub sharp: f64,
    /// "Edged up" is wrong for a move of more than this, in percent.
    #[serde(deserialize_with = "amount")]
    pub slight: f64,
    /// How far off a plain number may be, in percent.
    #[serde(deserialize_with = "amount")]
    pub tolerance: f64,
    /// How far off a number after "about" may be, in percent.
    #[serde(deserialize_with = "amount")]
    pub about: f64,
    /// A correlation is strong above this.
    #[serde(deserialize_with = "share")]
    pub strong: f64,
    /// A correlation is moderate from this.
    #[serde(deserialize_with = "share")]
    pub moderate: f64,
    /// A correlation is weak from this.
    #[serde(deserialize_with = "share")]
    pub weak: f64,
    /// How far the moderate and weak lines may be overstepped.
    #[serde(deserialize_with = "share")]
    pub slack: f64,
    /// The confidence that a pattern needs to be called certain.
    #[serde(deserialize_with = "share")]
    pub certain: f64,
    /// The confidence that a pattern needs to be called clear, or not to be denied.
    #[serde(deserialize_with = "share")]
    pub firm: f64,
    /// The sample that certainty needs.
    #[serde(deserialize_with = "amount")]
    pub min_sample: f64,
    /// The largest p that is significant.
    #[serde(deserialize_with = "share")]
    pub alpha: f64,
}

impl Default for Thresholds {
    fn default() -> Self {
        Self {
            stable: 5.0,
            steady: 10.0,
            sharp: 5.0,
            slight: 25.0,
            tolerance: 2.0,
            about: 10.0,
            strong: 0.7,
            moderate: 0.4,
            weak: 0.2,
            slack: 0.1,
            certain: 0.8,
            firm: 0.5,
            min_sample: 20.0,
            alpha: 0.05,
        }
    }
}

fn amount<'v, D: Deserializer<'v>>(deserializer: D) -> Result<f64, D::Error> {
    let number = f64::deserialize(deserializer).ok().filter(|&number| number >= 0.0);
    number.ok_or_else(|| D::Error::custom("must be a number, 0 or more"))
}

fn share<'v, D: Deserializer<'v>>(deserializer: D) -> Result<f64, D::Error> {
    let number = f64::deserialize(deserializer).ok().filter(|number| (0.0..=1.0).contains(number));
    number.ok_or_else(|| D::Error::custom("must be a number from 0 to 1"))
}
