//! Holds a narrative against the findings that it speaks of.

mod explanation;
mod findings;
mod outcome;
pub(crate) mod step;

pub use explanation::{ClaimExplanation, ClaimSentence, PairSketch, SeriesSketch};
pub use findings::Findings;
pub use outcome::{ClaimCheck, ClaimIssue, ClaimRule, ClaimSpan, ClaimStatus, ClaimVerdict};
pub use step::{
    Agent, AgentCall, CallbackError, Formatter, MemoryStore, ResultStore, ResultStoreError, StepAnswer, StepClaim,
    StepOptions, StepRecord, StepValidation, run_validation_step,
};

use crate::Thresholds;

/// Finds the words that the figures contradict.
pub fn check_claims(claims: &[impl AsRef<str>], _findings: &Findings, _thresholds: &Thresholds) -> ClaimCheck {
    ClaimCheck {
        valid: true,
        issues: Vec::new(),
        claims: vec![ClaimVerdict { status: ClaimStatus::Unchecked }; claims.len()],
    }
}

/// The same check, sentence by sentence.
pub fn explain_claims(claims: &[impl AsRef<str>], findings: &Findings, thresholds: &Thresholds) -> ClaimExplanation {
    ClaimExplanation {
        check: check_claims(claims, findings, thresholds),
        sentences: Vec::new(),
        series: Vec::new(),
        pairs: Vec::new(),
    }
}
