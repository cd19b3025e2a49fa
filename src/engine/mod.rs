//! The ways from a text or a package to its report, requirements and plan.

mod attempt;
pub mod gate;
mod masking;
pub mod package;
pub mod requirements;
mod submission;

pub(crate) use attempt::{Attempt, Judged};
pub use masking::{mask_secrets, masked_plan};
pub(crate) use submission::Submission;
pub use submission::{load, validate};
