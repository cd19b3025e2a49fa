//! What a caller passes beside the workflow, and what a host lets it change.

mod catalogue;
mod config;
mod options;
mod policy;

pub use catalogue::{RuleExample, RuleInfo, rules};
pub use config::Config;
pub(crate) use config::Suppression;
pub use options::Options;
pub use policy::Policy;
