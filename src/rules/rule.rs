//! What a rule declares about itself.

use super::Context;
use crate::analysis::Resolution;
use crate::workflow::{Finding, Flaw, Read, Roles, Severity, Stage, StepId};

pub struct Rule {
    pub id: &'static str,
    /// The kinds of issue that neurosurfer gives for it, with spaces between. `load` is a refusal by its loader.
    pub upstream: &'static str,
    pub level: Level,
    /// The stage of compiling that its errors stop.
    pub stage: Stage,
    /// The steps that it speaks about. Its step checks see no others.
    pub about: Roles,
    pub checks: &'static [Check],
    pub summary: &'static str,
    pub explanation: &'static str,
    pub example: Example,
}

impl std::fmt::Debug for Rule {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(self.id)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// An error that leaves nothing to compile, and so cannot be lowered. Part of `load`.
    Fatal,
    /// Part of `load`, but open to configuration.
    Structural(Severity),
    Error,
    /// An error that a new tool would mend.
    Gap,
    Warning,
    Info,
    /// Off, unless a config gives it a severity.
    OptIn,
}

impl Level {
    pub fn severity(self) -> Severity {
        match self {
            Self::Fatal | Self::Error | Self::Gap | Self::OptIn => Severity::Error,
            Self::Structural(severity) => severity,
            Self::Warning => Severity::Warning,
            Self::Info => Severity::Info,
        }
    }

    pub fn is_structural(self) -> bool {
        matches!(self, Self::Fatal | Self::Structural(_))
    }
}

/// How a rule finds its issues. The variant says what an edit can invalidate.
pub enum Check {
    /// The rule reports the faults with this `Flaw`, which a reader, a [`Review`] or the checks of edges have found.
    Flaw(Flaw),
    /// Looks only at one step and the environment.
    Step(StepCheck),
    /// The same, for the steps that have a toolkit.
    Tools(StepCheck),
    /// Also looks at the types of this step's reads.
    Typed(StepCheck),
    /// Also looks at how the steps are wired, and at what this step's reads resolve to.
    Wired(StepCheck),
    /// Looks at one read that found nothing, found something doubtful, or is never filled in.
    Read(fn(&Context, StepId, &Read, &Resolution) -> Option<Finding>),
    Workflow(fn(&Context, &mut Placed)),
}

/// A format's own look at the whole workflow, for a fault that only its engine has.
pub struct Review {
    pub flaw: Flaw,
    pub run: fn(&Context, &mut Placed),
}

/// Findings, each with the step at fault.
pub type Placed = Vec<(Option<StepId>, Finding)>;
pub type StepCheck = fn(&Context, StepId, &mut Vec<Finding>);

/// A workflow with this one issue, and the change that leaves it with none. Both are run as tests.
pub struct Example {
    pub bad: &'static str,
    pub mend: (&'static str, &'static str),
    pub environment: Option<&'static str>,
}

impl Example {
    pub const fn new(bad: &'static str, from: &'static str, to: &'static str) -> Self {
        Self { bad, mend: (from, to), environment: None }
    }

    pub const fn given(self, environment: &'static str) -> Self {
        Self { environment: Some(environment), ..self }
    }

    pub fn good(&self) -> String {
        self.bad.replacen(self.mend.0, self.mend.1, 1)
    }
}

/// An example's workflow: its inputs if any, its steps, and the one that it returns.
macro_rules! flow {
    ($(inputs $inputs:literal;)? $($step:literal),* => $output:literal) => {
        concat!("name: example\n", $("inputs: ", $inputs, "\n",)? "nodes:\n", $("  - ", $step, "\n",)* "outputs: [", $output, "]\n")
    };
}
pub(super) use flow;
