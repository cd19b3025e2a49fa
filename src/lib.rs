//! Tells you that an LLM workflow will not run, and why, before any model is called.
//!
//! ```
//! let workflow = "
//! name: poem
//! inputs: {topic: string}
//! nodes:
//!   - id: draft
//!     instructions: Write about {topc}.
//! outputs: [draft]
//! ";
//! let report = flowvet::validate(workflow, &flowvet::Options::default());
//! assert!(!report.ok);
//! assert_eq!(report.issues[0].rule, "unknown-variable");
//! assert_eq!(report.issues[0].suggestion.as_deref(), Some("Did you mean \"topic\"?"));
//! ```
//!
//! The crate touches no file, clock, network or randomness, so every build gives the same report. Only the
//! validation step, when it is given an agent, starts a thread and waits for it with a time-out.

#![warn(missing_docs)]

mod analysis;
mod check;
#[cfg(feature = "runtime")]
pub mod claims;
mod compile;
mod document;
mod edit;
mod expr;
mod formats;
#[cfg(all(test, feature = "runtime"))]
mod generated;
mod host;
mod limits;
mod live;
mod options;
mod order;
mod package;
mod package_checks;
#[cfg(feature = "python")]
pub mod python;
mod report;
mod requirements;
mod rules;
#[cfg(feature = "runtime")]
pub mod runtime;
mod schema;
mod text;
mod validate;
mod value;
#[cfg(feature = "wasm")]
mod wasm;
mod workflow;

pub use compile::{
    Action, Block, BlocksPlan, GraphPlan, GraphScope, GraphStep, Plan, PlanInput, Refusal, Validated, compile,
};
pub use edit::{Edit, EditError, Place, StepRef, Symbol};
pub use formats::forms::{Control, FieldInfo, KindInfo, kinds};
pub use formats::json_schema::json_schema;
pub use formats::recognize::{ManifestLikeness, looks_like_workflow};
pub use host::{Environment, OptionsError, Thresholds};
pub use live::{
    Changes, Completion, CompletionKind, ConnectVerdict, Cursor, EdgeKind, LiveWorkflow, Occurrence, Outline,
    OutlineEdge, OutlineInput, OutlineStep, Usages,
};
pub use options::Options;
pub use package::Package;
pub use report::{Config, Fix, Issue, Location, Report, Suppressed, summarize};
pub use requirements::{Requirement, missing_requirements, requirements};
pub use rules::{RuleExample, RuleInfo, rules, rules_about};
pub use validate::{load, mask_secrets, validate};
pub use workflow::{Format, Severity, Stage};
