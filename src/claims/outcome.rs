//! What the check answers.

use serde::Serialize;

/// The verdict on a list of claims.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct ClaimCheck {
    /// There is no issue.
    pub valid: bool,
    /// By claim, then by position.
    pub issues: Vec<ClaimIssue>,
    /// One for each claim.
    pub claims: Vec<ClaimVerdict>,
    /// Figures that nothing in the findings supports or contradicts. They leave `valid` as it is.
    pub ungrounded: Vec<UngroundedFigure>,
}

/// A figure that was tied to nothing, and that no cell or total equals.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct UngroundedFigure {
    /// The claim's place in the list.
    pub claim: usize,
    /// Where it stands in the claim.
    pub span: ClaimSpan,
    /// As it is written.
    pub text: String,
}

/// A cell that a verdict rests on.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct ClaimCell {
    /// The table's place in `tables`, or null for a point of a series.
    pub table: Option<usize>,
    /// The row's place below the header, from 0.
    pub row: usize,
    /// The column's header, or the series' name.
    pub column: String,
    /// The row's labels and its time.
    pub label: String,
    /// Its figure.
    pub value: f64,
}

/// Words that a figure contradicts.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct ClaimIssue {
    /// The rule that they break.
    pub rule: ClaimRule,
    /// The claim's place in the list.
    pub claim: usize,
    /// The whole sentence, as written.
    pub sentence: String,
    /// The words at fault, in the claim.
    pub span: ClaimSpan,
    /// One plain sentence.
    pub message: String,
    /// The figure that contradicts them.
    pub detail: String,
    /// The cells that it rests on, at most 24.
    pub cells: Vec<ClaimCell>,
    /// The right figure, to put in place of `span`, where there is one.
    pub replacement: Option<String>,
}

/// The things that a narrative is held to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ClaimRule {
    /// A cell, or a total, mean, count or share of cells.
    FigureAccuracy,
    /// What a series did over time.
    TemporalAccuracy,
    /// A rank, a superlative or a comparison.
    ComparisonAccuracy,
    /// How two series relate.
    CorrelationAccuracy,
    /// Which patterns were detected.
    PatternAlignment,
    /// How far a conclusion may go.
    ConfidenceBounds,
}

impl ClaimRule {
    /// Such as `temporal-accuracy`.
    pub fn id(self) -> &'static str {
        match self {
            Self::FigureAccuracy => "figure-accuracy",
            Self::ComparisonAccuracy => "comparison-accuracy",
            Self::TemporalAccuracy => "temporal-accuracy",
            Self::CorrelationAccuracy => "correlation-accuracy",
            Self::PatternAlignment => "pattern-alignment",
            Self::ConfidenceBounds => "confidence-bounds",
        }
    }
}

/// A part of a claim: bytes in Rust, and UTF-16 units in JavaScript and in JSON that the program writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ClaimSpan {
    /// Included.
    pub start: usize,
    /// Excluded.
    pub end: usize,
}

/// The verdict on one claim.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct ClaimVerdict {
    /// The worst of its sentences'.
    pub status: ClaimStatus,
}

/// What the findings say of a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum ClaimStatus {
    /// Nothing in it was confirmed, or one of its figures was not.
    Unchecked,
    /// Something in it was confirmed, every figure among that, and nothing contradicted.
    Supported,
    /// It has an issue.
    Contradicted,
}

impl ClaimCheck {
    /// The same, with spans in UTF-16 units. `claims` are those that were checked.
    pub fn in_utf16(self, claims: &[impl AsRef<str>]) -> Self {
        self.counted(claims, char::len_utf16)
    }

    /// The same with its spans counted in characters, as Python indexes strings.
    pub fn in_characters(self, claims: &[impl AsRef<str>]) -> Self {
        self.counted(claims, |_| 1)
    }

    fn counted(mut self, claims: &[impl AsRef<str>], width: fn(char) -> usize) -> Self {
        recount(claims, width, self.issues.iter_mut().map(|issue| (issue.claim, &mut issue.span)));
        recount(claims, width, self.ungrounded.iter_mut().map(|figure| (figure.claim, &mut figure.span)));
        self
    }
}

/// Spans come in order, so each claim is walked once.
pub(super) fn recount<'s>(
    claims: &[impl AsRef<str>],
    width: fn(char) -> usize,
    spans: impl Iterator<Item = (usize, &'s mut ClaimSpan)>,
) {
    let (mut current, mut bytes, mut units) = (0, 0, 0);
    for (claim, span) in spans {
        let text = claims.get(claim).map_or("", AsRef::as_ref);
        let length = |from: usize, to: usize| text.get(from..to).map_or(0, |part| part.chars().map(width).sum());
        if claim != current || span.start < bytes {
            (current, bytes, units) = (claim, 0, 0);
        }
        units += length(bytes, span.start);
        bytes = span.start;
        *span = ClaimSpan { start: units, end: units + length(span.start, span.end) };
    }
}
