//! One thing that is wrong, in words, before the report gives it a rule, a severity and a position.

use serde::{Deserialize, Serialize};

use super::{LinkId, StepId};
use crate::base::text::{capitalized, quoted};
use crate::document::{NodeId, Site};

/// How much an issue matters. Only errors refuse a workflow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// The workflow will not run, or not as written.
    Error,
    /// It runs, but probably not as meant.
    Warning,
    /// Nothing is wrong.
    Info,
}

/// A way to mend a finding.
#[derive(Clone, Debug)]
pub struct Remedy {
    pub title: String,
    /// It guesses nothing about what the author meant.
    pub safe: bool,
    pub change: Change,
}

#[derive(Clone, Debug)]
pub enum Change {
    /// New words for texts, parts of texts, or keys.
    Respell(Vec<(Site, String)>),
    Connect {
        from: StepId,
        to: StepId,
    },
    Append {
        step: StepId,
        field: &'static str,
        item: String,
    },
    DropInput(String),
    /// Gives a mapping's key this value, or removes it.
    Set {
        map: NodeId,
        key: &'static str,
        value: Option<serde_json::Value>,
    },
    /// Makes text of a number or a flag.
    Quote(NodeId),
    Unlink(LinkId),
}

/// Boxed, since each of the hundreds of places that build one would otherwise hold code to move it.
#[derive(Clone, Debug)]
pub struct Finding(Box<Parts>);

#[derive(Clone, Debug)]
pub struct Parts {
    pub site: Site,
    pub subject: Option<String>,
    pub message: String,
    pub detail: Option<String>,
    pub suggestion: Option<String>,
    pub remedies: Vec<Remedy>,
    /// The rule cannot be sure here, so an error is only a warning.
    pub doubtful: bool,
    /// It is not a fault, but something that could not be checked. Its subject is the name under `unchecked`.
    pub is_blind_spot: bool,
    /// Its stage, if that differs from the rule's.
    pub stage: Option<Stage>,
    /// The id and severity of the host's own rule that found it.
    pub custom: Option<(std::sync::Arc<str>, Severity)>,
}

/// The stages of compiling that can fail, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    /// The document's fields and edges.
    Parse,
    /// Tools, models and schemas, and the types that they give.
    Types,
    /// What each step reads.
    References,
    /// What the plan cannot express.
    Lowering,
}

impl std::ops::Deref for Finding {
    type Target = Parts;

    fn deref(&self) -> &Parts {
        &self.0
    }
}

impl std::ops::DerefMut for Finding {
    fn deref_mut(&mut self) -> &mut Parts {
        &mut self.0
    }
}

impl Finding {
    #[cold]
    #[inline(never)]
    pub fn new(site: Site, message: impl AsRef<str>) -> Self {
        Self(Box::new(Parts {
            site,
            subject: None,
            message: capitalized(message.as_ref()),
            detail: None,
            suggestion: None,
            remedies: Vec::new(),
            doubtful: false,
            is_blind_spot: false,
            stage: None,
            custom: None,
        }))
    }

    /// `why` is the same for every finding of that name.
    pub fn blind_spot(site: Site, name: &str, why: &str) -> Self {
        let mut finding = Self::new(site, why).about(name);
        finding.is_blind_spot = true;
        finding
    }

    pub fn past_budget(site: Site, budget: Budget) -> Self {
        let (name, why) = budget.name_and_reason();
        Self::blind_spot(site, name, why)
    }

    #[inline(never)]
    pub fn about(mut self, subject: &str) -> Self {
        self.subject = Some(subject.to_owned());
        self
    }

    #[inline(never)]
    pub fn detail(mut self, detail: impl Into<String>) -> Self {
        self.detail = Some(detail.into());
        self
    }

    #[inline(never)]
    pub fn suggest(mut self, suggestion: impl Into<String>) -> Self {
        self.suggestion = Some(suggestion.into());
        self
    }

    /// If there is a near spelling, suggests that instead, and offers to write it at the finding's site.
    pub fn or_meant(self, meant: Option<&str>) -> Self {
        let Some(meant) = meant else { return self };
        let change = Change::Respell(vec![(self.site, meant.to_owned())]);
        self.suggest(format!("Did you mean {}?", quoted(meant)))
            .guess(format!("Change it to {}", quoted(meant)), change)
    }

    pub fn guess(self, title: impl Into<String>, change: Change) -> Self {
        self.remedy(title, false, change)
    }

    pub fn remedy(mut self, title: impl Into<String>, safe: bool, change: Change) -> Self {
        self.remedies.push(Remedy { title: title.into(), safe, change });
        self
    }

    pub fn at(mut self, stage: Stage) -> Self {
        self.stage = Some(stage);
        self
    }

    pub fn doubtful(mut self, doubtful: bool) -> Self {
        self.doubtful = doubtful;
        self
    }
}

/// A bound on the analysis, past which a fault may be missed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Budget {
    Branches,
    Writers,
    Schemas,
}

impl Budget {
    pub fn name_and_reason(self) -> (&'static str, &'static str) {
        match self {
            Self::Branches => ("branches", "There are too many branches to work out which steps run together."),
            Self::Writers => ("writers", "Too many steps write one name to compare them all."),
            Self::Schemas => ("large-schemas", "A schema is too large or intricate to follow to its end."),
        }
    }
}

/// What only a format can see, since it concerns that format's own syntax. A rule claims each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    Syntax,
    UnsupportedFormat,
    LimitExceeded,
    InvalidField,
    MissingField,
    UnknownField,
    UnknownKind,
    EmptyWorkflow,
    DuplicateId,
    InvalidRouter,
    InvalidExpression,
    InvalidSchema,
    MissingSchema,
    TypeMismatch,
    UnknownDependency,
    UnknownTarget,
    MissingArgument,
    MissingPart,
    InvalidConnection,
    AfterOutput,
    TargetNotDownstream,
    InvalidBranch,
    ResultMismatch,
    UnknownVariable,
    UnknownProperty,
    UnknownCallable,
    UnexpectedArgument,
    UnusedArgument,
    ConflictingWrites,
    EmptyOutput,
    NoResult,
    NoInstructions,
    OpenLoop,
    ResponseMismatch,
    MissingCredential,
    StalledStep,
    OutOfScope,
    MaybeUnset,
    NotInterpolated,
    MissingSetting,
    MultipleStarts,
    UnusedResult,
    EngineRefuses,
    /// For a [`Finding::blind_spot`].
    Unchecked,
}

#[derive(Clone, Debug)]
pub struct Fault {
    pub flaw: Flaw,
    pub finding: Finding,
}
