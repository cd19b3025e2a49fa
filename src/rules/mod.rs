//! The rules, which look only at the shared model. To add one, write its file and give it a line in `SECTIONS`.

mod arguments;
mod braces;
mod capability;
mod conflicts;
mod context;
mod custom;
mod demands;
mod edges;
mod engines;
mod fittings;
mod functions;
mod inputs;
mod ledger;
mod linking;
mod loading;
mod models;
mod paths;
mod proposals;
mod reachability;
mod references;
mod results;
mod routing;
mod rule;
mod schemas;
mod secrets;
mod settings;
mod suppressions;
mod tools;
mod unknown_names;
mod upstream;

pub use context::Context;
pub(crate) use custom::DeclaredRule;
pub use custom::{CUSTOM, CustomRule, StepView, Violation};
pub use fittings::describe as describe_misfit;
pub use ledger::{Ledger, Raised, ask, claim};
pub use proposals::{PortIds, Proposals, is_same_edge, unwritable};
pub use rule::{Level, Placed, Review, Rule};
pub use secrets::{possible_secrets, typed_secrets};
pub use suppressions::unused_suppression;

/// What nearly every rule's file needs.
mod prelude {
    pub(super) use super::context::Context;
    pub(super) use super::rule::{Check, Example, Level, Placed, Rule, flow};
    pub(super) use crate::base::text::{excerpt, listed, nearest, quoted};
    pub(super) use crate::workflow::{Change, Finding, Flaw, Roles, Stage, StepId};

    pub(super) type Found = Vec<Finding>;
}

/// In the order of the reference, under its headings.
pub static SECTIONS: [(&str, &[&Rule]); 6] = [
    (
        "Loading",
        &[
            &loading::SYNTAX,
            &loading::UNSUPPORTED_FORMAT,
            &loading::LIMIT_EXCEEDED,
            &loading::INVALID_FIELD,
            &loading::MISSING_FIELD,
            &loading::UNKNOWN_FIELD,
            &loading::UNKNOWN_KIND,
            &loading::DUPLICATE_ID,
            &loading::EMPTY_WORKFLOW,
        ],
    ),
    (
        "Structure",
        &[
            &edges::UNKNOWN_DEPENDENCY,
            &edges::CYCLE,
            &edges::UNKNOWN_OUTPUT,
            &edges::AFTER_OUTPUT,
            &routing::UNKNOWN_TARGET,
            &routing::TARGET_NOT_DOWNSTREAM,
            &routing::INVALID_ROUTER,
            &routing::ROUTER_WITHOUT_SUBJECT,
            &fittings::INVALID_CONNECTION,
            &fittings::INVALID_BRANCH,
            &fittings::MISSING_PART,
            &engines::MULTIPLE_STARTS,
            &engines::OPEN_LOOP,
            &engines::RESPONSE_MISMATCH,
            &reachability::NO_START,
            &reachability::UNREACHABLE_STEP,
            &reachability::STALLED_STEP,
            &results::EMPTY_OUTPUT,
            &results::NO_RESULT,
            &results::UNUSED_RESULT,
            &results::ISOLATED_STEP,
            &results::UNWIRED_STEPS,
            &inputs::UNUSED_INPUT,
            &inputs::SINGLE_FIELD_INPUT,
        ],
    ),
    (
        "References and types",
        &[
            &references::INVALID_EXPRESSION,
            &references::UNKNOWN_VARIABLE,
            &references::OUT_OF_SCOPE,
            &references::UNORDERED_READ,
            &references::MAYBE_UNSET,
            &paths::UNKNOWN_PROPERTY,
            &paths::SHAPELESS_SOURCE,
            &paths::TYPE_MISMATCH,
            &conflicts::CONFLICTING_WRITES,
            &braces::LITERAL_BRACES,
            &braces::NOT_INTERPOLATED,
        ],
    ),
    (
        "Models, schemas and code",
        &[
            &models::NO_INSTRUCTIONS,
            &models::NO_MODEL,
            &models::DEFAULT_MODEL,
            &models::UNKNOWN_MODEL,
            &schemas::MISSING_SCHEMA,
            &schemas::UNKNOWN_SCHEMA,
            &schemas::INVALID_SCHEMA,
            &schemas::SCHEMA_DISABLES_TOOLS,
            &tools::TOO_FEW_TOOL_ROUNDS,
            &functions::UNKNOWN_CALLABLE,
            &functions::UNEXPECTED_ARGUMENT,
            &functions::RESULT_MISMATCH,
        ],
    ),
    (
        "Tools, capabilities and secrets",
        &[
            &tools::MISSPELLED_TOOL,
            &tools::MISSING_TOOL,
            &tools::BODY_ONLY_TOOL,
            &tools::TOOLLESS_AGENT,
            &capability::SUSPECTED_CAPABILITY,
            &arguments::MISSING_ARGUMENT,
            &arguments::UNUSED_ARGUMENT,
            &settings::MISSING_SETTING,
            &settings::UNKNOWN_SETTING,
            &engines::MISSING_CREDENTIAL,
            &secrets::SECRET_IN_PROMPT,
            &secrets::UNUSED_SECRET,
            &secrets::UNDECLARED_SECRET,
            &secrets::HARDCODED_SECRET,
        ],
    ),
    ("The checking itself", &[&suppressions::UNUSED_SUPPRESSION, &upstream::ENGINE_REFUSES]),
];

pub fn all() -> impl Iterator<Item = &'static Rule> + Clone {
    SECTIONS.iter().flat_map(|(_, rules)| rules.iter().copied())
}
