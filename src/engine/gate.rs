//! The gate, and the plan of a workflow that has passed it.

use crate::engine::Submission;
use crate::engine::{Attempt, Judged};
use crate::formats::Plan;
use crate::host::Environment;
use crate::report::{Extent, Report};
use crate::rules::Context;
use crate::settings::Options;
use crate::workflow::Stage;

/// A workflow with no error and no gap. Only the gate makes one, so whatever takes one has been validated.
#[derive(Clone)]
pub struct Validated {
    judged: Box<Judged>,
    package: Option<String>,
    environment: Environment,
    report: Report,
}

/// Why a workflow did not pass the gate.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Refusal {
    /// The earliest stage with an error.
    pub stage: Stage,
    /// The issues of all stages.
    pub report: Report,
}

impl Validated {
    /// The gate.
    ///
    /// ```
    /// use flowvet::{Options, Stage, Validated};
    ///
    /// let text = "nodes: [{id: greet, type: task, kind: set, value: 'Hello ${name}', out: greeting}]";
    /// let refusal = Validated::new(text, &Options::default()).err().unwrap();
    /// assert_eq!(refusal.stage, Stage::References);
    /// ```
    pub fn new(text: &str, options: &Options) -> Result<Self, Box<Refusal>> {
        Self::of_submission(Submission::of(text.to_owned(), options), text, options)
    }

    pub(crate) fn of_submission(submission: Submission, text: &str, options: &Options) -> Result<Self, Box<Refusal>> {
        let (report, stage) = submission.verdict(options, Extent::Whole);
        match submission.attempt {
            Some(Attempt::Judged(judged)) if report.ok => {
                let package = (!judged.workflow.document.files().is_empty()).then(|| text.to_owned());
                Ok(Self { judged, package, environment: options.environment.clone(), report })
            }
            _ => Err(Box::new(Refusal { stage: stage.unwrap_or(Stage::Parse), report })),
        }
    }

    /// Its warnings, and what was left unchecked.
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// The text that passed. For a package, the JSON map of its paths to their texts.
    pub fn text(&self) -> &str {
        self.package.as_deref().unwrap_or(self.judged.workflow.document.text())
    }

    pub(crate) fn context(&self) -> Context<'_> {
        self.judged.context_in(&self.environment)
    }

    pub(crate) fn environment(&self) -> &Environment {
        &self.environment
    }
}

/// The execution plan. This cannot fail, since the gate has checked all that it needs.
pub fn compile(validated: &Validated) -> Plan {
    Plan::of(validated.judged.format, &validated.context())
}

impl std::fmt::Display for Refusal {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(&crate::report::summarize(&self.report))
    }
}

impl std::error::Error for Refusal {}
