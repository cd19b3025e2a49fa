//! Where the check of a narrative draws its lines.

use super::{Given, OptionsError};

/// `config.claims`. Start from `Thresholds::default()`.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct Thresholds {
    /// A series without a given trend is stable if it moves by less than this, in percent.
    pub stable: f64,
    /// "Flat" is wrong for a move of more than this, in percent.
    pub steady: f64,
    /// "Soared" is wrong for a move of less than this, in percent.
    pub sharp: f64,
    /// "Edged up" is wrong for a move of more than this, in percent.
    pub slight: f64,
    /// How far off a plain number may be, in percent.
    pub tolerance: f64,
    /// How far off a number after "about" may be, in percent.
    pub about: f64,
    /// A correlation is strong above this.
    pub strong: f64,
    /// A correlation is moderate from this.
    pub moderate: f64,
    /// A correlation is weak from this.
    pub weak: f64,
    /// How far the moderate and weak lines may be overstepped.
    pub slack: f64,
    /// The confidence that a pattern needs to be called certain.
    pub certain: f64,
    /// The confidence that a pattern needs to be called clear, or not to be denied.
    pub firm: f64,
    /// The sample that certainty needs.
    pub min_sample: f64,
    /// The largest p that is significant.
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

impl Thresholds {
    pub(crate) fn read(given: &Given) -> Result<Self, OptionsError> {
        let mut lines = Self::default();
        let settings = [
            ("stable", &mut lines.stable, false),
            ("steady", &mut lines.steady, false),
            ("sharp", &mut lines.sharp, false),
            ("slight", &mut lines.slight, false),
            ("tolerance", &mut lines.tolerance, false),
            ("about", &mut lines.about, false),
            ("strong", &mut lines.strong, true),
            ("moderate", &mut lines.moderate, true),
            ("weak", &mut lines.weak, true),
            ("slack", &mut lines.slack, true),
            ("certain", &mut lines.certain, true),
            ("firm", &mut lines.firm, true),
            ("minSample", &mut lines.min_sample, false),
            ("alpha", &mut lines.alpha, true),
        ];
        given.only_keys(&settings.each_ref().map(|(key, ..)| *key))?;
        for (key, setting, is_share) in settings {
            let Some(chosen) = given.get(key) else { continue };
            let complaint = if is_share { "must be a number from 0 to 1" } else { "must be a number, 0 or more" };
            let is_allowed = |number: &f64| *number >= 0.0 && (!is_share || *number <= 1.0);
            *setting = chosen.value.as_f64().filter(is_allowed).ok_or_else(|| chosen.error(complaint))?;
        }
        Ok(lines)
    }
}
