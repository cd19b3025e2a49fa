//! Checks a narrative against the findings that it was written from, and assembles a run's result.
//!
//! ```
//! use flowvet::Thresholds;
//! use flowvet::claims::{Findings, check_claims};
//!
//! let findings = Findings::parse(r#"{ "series": [{ "name": "sales", "values": [100, 99, 102, 101] }] }"#)?;
//! let check = check_claims(&["Sales soared."], &findings, &Thresholds::default());
//! assert_eq!(check.issues[0].detail, "sales: 100 → 101 (+1.0%), stable");
//! # Ok::<(), flowvet::OptionsError>(())
//! ```

mod assertion;
mod check;
mod english;
mod explanation;
mod findings;
mod grounding;
mod judges;
mod measures;
mod outcome;
mod parts;
mod query;
mod reading;
mod sketch;
pub(crate) mod step;
mod syntax;

pub use check::{check_claims, explain_claims};
pub use explanation::{ClaimExplanation, ClaimSentence, PairSketch, SeriesSketch};
pub use findings::Findings;
pub use outcome::{
    ClaimCell, ClaimCheck, ClaimIssue, ClaimRule, ClaimSpan, ClaimStatus, ClaimVerdict, UngroundedFigure,
};
pub use step::{
    Agent, AgentCall, CallbackError, Formatter, MemoryStore, ResultStore, ResultStoreError, StepAnswer, StepClaim,
    StepOptions, StepRecord, StepValidation, run_validation_step,
};
