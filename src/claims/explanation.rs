//! The check sentence by sentence, with what a page needs to plot.

use serde::Serialize;

use super::outcome::{ClaimCell, ClaimCheck, ClaimSpan, ClaimStatus, recount};

/// The verdict with its grounds.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct ClaimExplanation {
    /// As `checkClaims` gives it.
    pub check: ClaimCheck,
    /// Every sentence, in order.
    pub sentences: Vec<ClaimSentence>,
    /// The series that sentences speak of.
    pub series: Vec<SeriesSketch>,
    /// The pairs that sentences speak of.
    pub pairs: Vec<PairSketch>,
}

/// The verdict on one sentence.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct ClaimSentence {
    /// The claim's place in the list.
    pub claim: usize,
    /// Where it stands in the claim.
    pub span: ClaimSpan,
    /// What the findings say of it.
    pub status: ClaimStatus,
    /// Places in `check.issues`.
    pub issues: Vec<usize>,
    /// The figures that confirm parts of it.
    pub support: Vec<String>,
    /// The cells that confirm parts of it.
    pub cells: Vec<ClaimCell>,
    /// Places in `series`.
    pub series: Vec<usize>,
    /// Places in `pairs`.
    pub pairs: Vec<usize>,
}

/// A series, small enough to plot.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct SeriesSketch {
    /// As the findings spell it.
    pub name: String,
    /// As the findings spell it.
    pub unit: Option<String>,
    /// At most 240 of (position, value), with the highs and lows kept. Empty without raw values.
    pub points: Vec<(f64, f64)>,
    /// The first value.
    pub first: Option<f64>,
    /// The last value.
    pub last: Option<f64>,
    /// The least value.
    pub min: Option<f64>,
    /// The greatest value.
    pub max: Option<f64>,
    /// The mean.
    pub mean: Option<f64>,
}

/// Two series against each other, small enough to plot.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct PairSketch {
    /// The series across.
    pub a: String,
    /// The series upward.
    pub b: String,
    /// Pearson's coefficient, unless the pair was not measured.
    pub r: Option<f64>,
    /// The sample.
    pub n: Option<f64>,
    /// At most 240 of (a, b). Empty without raw values.
    pub points: Vec<(f64, f64)>,
}

impl ClaimExplanation {
    /// The same, with spans in UTF-16 units. `claims` are those that were checked.
    pub fn in_utf16(mut self, claims: &[impl AsRef<str>]) -> Self {
        recount(
            claims,
            char::len_utf16,
            self.sentences.iter_mut().map(|sentence| (sentence.claim, &mut sentence.span)),
        );
        Self { check: self.check.in_utf16(claims), ..self }
    }
}
