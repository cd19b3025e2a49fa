//! The last step of an analysis: checks the narrative, then assembles, formats and saves the result.
//!
//! `stages` makes every decision and calls nobody. `run` drives it for Rust, and the wasm exports for JavaScript.

mod agent;
mod answer;
mod input;
mod payload;
mod profiles;
mod reply;
mod run;
mod stages;
mod store;

pub use agent::{Agent, AgentCall};
pub use answer::{CallbackError, StepAnswer, StepClaim, StepValidation};
pub use run::{Formatter, StepOptions, run_validation_step};
pub use store::{MemoryStore, ResultStore, ResultStoreError, StepRecord};
#[cfg(feature = "wasm")]
pub(crate) use {
    input::Input,
    reply::Reply,
    stages::{Host, Step},
};
