//! The one way through: text, document, format, workflow, analysis, rules, report.

use crate::analysis::Analysis;
use crate::document::Document;
use crate::formats::{self, Unreadable};
use crate::options::Options;
use crate::report::{self, Report};
use crate::rules::{Context, Findings};
use crate::workflow::{Severity, Stage, Workflow};

#[derive(Clone)]
pub(crate) enum Checked {
    Unreadable(Box<Unreadable>),
    Read(Box<Judged>),
}

#[derive(Clone)]
pub(crate) struct Judged {
    pub workflow: Workflow,
    pub analysis: Analysis,
    pub findings: Findings,
}

impl Checked {
    pub fn of(text: String, options: &Options) -> Self {
        Self::judge(formats::read(text, options.format, &options.environment), options)
    }

    pub fn of_document(document: Document, options: &Options) -> Self {
        Self::judge(formats::translate(document, options.format, &options.environment), options)
    }

    /// Frees all else, and leaves a state that is only good for being replaced.
    pub fn take_text(&mut self) -> String {
        match std::mem::replace(self, Self::Unreadable(Unreadable::empty())) {
            Self::Unreadable(unreadable) => unreadable.text,
            Self::Read(judged) => judged.workflow.document.into_text(),
        }
    }

    pub fn judge(read: Result<Workflow, Box<Unreadable>>, options: &Options) -> Self {
        match read {
            Err(unreadable) => Self::Unreadable(unreadable),
            Ok(workflow) => {
                let analysis = Analysis::of(&workflow);
                let findings = Findings::of(&Context::new(&workflow, &analysis, &options.environment));
                Self::Read(Box::new(Judged { workflow, analysis, findings }))
            }
        }
    }

    pub fn report(&self, options: &Options) -> Report {
        match self {
            Self::Unreadable(unreadable) => report::of_unreadable(unreadable, options),
            Self::Read(judged) => report::of_findings(&judged.context(options), &mut judged.findings.all(), options),
        }
    }

    pub fn judged(&self) -> Option<&Judged> {
        if let Self::Read(judged) = self { Some(judged) } else { None }
    }

    pub fn text(&self) -> &str {
        match self {
            Self::Unreadable(unreadable) => &unreadable.text,
            Self::Read(judged) => judged.workflow.document.text(),
        }
    }
}

impl Judged {
    pub fn earliest_failure(&self, options: &Options) -> Option<Stage> {
        let verdicts = report::verdicts(&self.context(options), self.findings.all(), &options.config);
        let errors =
            verdicts.iter().filter(|verdict| verdict.severity == Severity::Error && verdict.suppressed.is_none());
        errors.map(|verdict| verdict.raised.stage()).min()
    }

    pub fn context<'a>(&'a self, options: &'a Options) -> Context<'a> {
        Context::new(&self.workflow, &self.analysis, &options.environment)
    }
}
