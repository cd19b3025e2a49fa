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
//! # With an environment
//!
//! What the environment does not mention is unknown, and never causes an error. [`Report::unchecked`] lists it.
//!
//! ```
//! use flowvet::{Environment, Options, validate};
//!
//! let workflow = "{name: news, nodes: [{id: find, goal: Find news., tools: [web_serch]}], outputs: [find]}";
//! let mut options = Options::default();
//! assert!(validate(workflow, &options).ok);
//!
//! options.environment = Environment::parse("tools: [{name: web_search}]")?;
//! assert_eq!(validate(workflow, &options).issues[0].rule, "misspelled-tool");
//! # Ok::<(), flowvet::OptionsError>(())
//! ```
//!
//! # The gate
//!
//! Only the gate makes a [`Validated`], so a function that takes one cannot be handed a broken workflow. A [`Policy`]
//! keeps a workflow's author from loosening the check.
//!
//! ```
//! use flowvet::{Options, Plan, Validated, compile};
//!
//! let workflow = "{name: poem, nodes: [{id: draft, instructions: Write a poem.}], outputs: [draft]}";
//! let validated = Validated::new(workflow, &Options::default())?;
//! assert!(matches!(compile(&validated), Plan::Graph(_)));
//! # Ok::<(), Box<flowvet::Refusal>>(())
//! ```
//!
//! # Packages
//!
//! A [`Package`] is a folder's files, and each issue is located in the one that holds it.
//!
//! ```
//! let mut package = flowvet::Package::default();
//! package.insert("workflow.yaml", "name: poem".into())?;
//! package.insert("graph.yaml", "{name: poem, nodes: [{id: draft, goal: Write.}], outputs: [drfat]}".into())?;
//!
//! let report = package.validate(&flowvet::Options::default());
//! let location = report.errors().next().and_then(|issue| issue.location.as_ref()).unwrap();
//! assert_eq!(location.file.as_deref(), Some("graph.yaml"));
//! # Ok::<(), flowvet::OptionsError>(())
//! ```
//!
//! # Stored values
//!
//! [`checked_requirements`] lists what a run needs, and whether the environment's `values` have it.
//!
//! ```
//! let workflow = "{name: poem, nodes: [{id: draft, instructions: Write a poem.}], outputs: [draft]}";
//! let mut options = flowvet::Options::default();
//! options.environment = flowvet::Environment::parse("servers: [{name: github, config: {env: {TOKEN: '${GH_TOKEN}'}}}]")?;
//!
//! let needs = flowvet::checked_requirements(workflow, &options).unwrap();
//! assert_eq!((needs[0].name.as_str(), needs[0].satisfied), ("GH_TOKEN", false));
//! # Ok::<(), flowvet::OptionsError>(())
//! ```
//!
//! # Features
//!
//! | feature | adds |
//! |---|---|
//! | `runtime` | the modules `runtime` and `claims` |
//! | `python` | the module `python`, which reads a package's own code |
//! | `workspace` | the module `workspace`, which finds workflows and their settings in folders, and `python` |
//! | `cli` | the `flowvet` program, and all of the above |
//!
//! All four are on by default. With `default-features = false`, all that this page shows is still there.
//!
//! Outside `workspace` the crate touches no file, clock, network or randomness, so every build gives the same report.
//! Only the validation step, when it is given an agent, starts a thread and waits for it with a time-out.

#![warn(missing_docs)]
// pkg-scripts/wasm.mjs builds this crate as a program, which has only the exports of `wasm`.
#![cfg_attr(all(feature = "wasm", target_family = "wasm"), no_main)]

mod analysis;
mod base;
#[cfg(feature = "runtime")]
pub mod claims;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod document;
mod edit;
mod engine;
mod expr;
mod formats;
#[cfg(all(test, feature = "runtime"))]
mod generated;
mod host;
mod live;
#[cfg(feature = "python")]
pub mod python;
mod report;
mod rules;
#[cfg(feature = "runtime")]
pub mod runtime;
mod schema;
mod settings;
#[cfg(feature = "wasm")]
mod wasm;
mod workflow;
#[cfg(feature = "workspace")]
pub mod workspace;

pub use edit::{Edit, EditError, Place, StepRef, Symbol};
pub use engine::gate::{Refusal, Validated, compile};
pub use engine::package::Package;
pub use engine::requirements::{Requirement, checked_requirements, missing_requirements, requirements};
pub use engine::{load, validate};
pub use engine::{mask_secrets, masked_plan};
pub use formats::forms::{Control, FieldInfo, KindInfo};
pub use formats::{Format, Plan, json_schema, json_schema_in, kinds};
pub use host::{Environment, OptionsError, Thresholds};
pub use live::{
    Cause, Changes, Completion, CompletionKind, ConnectVerdict, Cursor, Drawing, DrawnCard, DrawnHandle, DrawnNote,
    EdgeKind, Handles, IssueRef, LiveWorkflow, Occurrence, Outline, OutlineEdge, OutlineInput, OutlineStep, Sighting,
    Usages,
};
pub use report::{BlindSpot, Fix, Issue, Location, Report, Suppressed, summarize};
pub use rules::{CustomRule, StepView, Violation};
pub use settings::{Config, Options, Policy, RuleExample, RuleInfo, rules};
pub use workflow::{
    Action, Block, BlocksPlan, GraphPlan, GraphScope, GraphStep, PlanInput, RequirementKind, Severity, Stage,
};
