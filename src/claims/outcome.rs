//! What the check answers.

use serde::Serialize;

/// The verdict on a list of claims.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct ClaimCheck {
    /// There is no issue.
    pub valid: bool,
    /// By claim, then by position.
    pub issues: Vec<ClaimIssue>,
    /// One for each claim.
    pub claims: Vec<ClaimVerdict>,
}

/// Words that a figure contradicts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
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
}

/// The four things that a narrative is held to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ClaimRule {
    /// What a series did over the whole period.
    TemporalAccuracy,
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
    /// Nothing in it could be tied to a figure.
    Unchecked,
    /// Something in it was confirmed, and nothing contradicted.
    Supported,
    /// It has an issue.
    Contradicted,
}

impl ClaimCheck {
    /// The same, with spans in UTF-16 units. `claims` are those that were checked.
    pub fn in_utf16(mut self, claims: &[impl AsRef<str>]) -> Self {
        to_utf16(claims, self.issues.iter_mut().map(|issue| (issue.claim, &mut issue.span)));
        self
    }
}

/// Spans come in order, so each claim is walked once.
pub(super) fn to_utf16<'s>(claims: &[impl AsRef<str>], spans: impl Iterator<Item = (usize, &'s mut ClaimSpan)>) {
    let (mut current, mut bytes, mut units) = (0, 0, 0);
    for (claim, span) in spans {
        let text = claims.get(claim).map_or("", AsRef::as_ref);
        let length = |from: usize, to: usize| text.get(from..to).map_or(0, |part| part.encode_utf16().count());
        if claim != current || span.start < bytes {
            (current, bytes, units) = (claim, 0, 0);
        }
        units += length(bytes, span.start);
        bytes = span.start;
        *span = ClaimSpan { start: units, end: units + length(span.start, span.end) };
    }
}
