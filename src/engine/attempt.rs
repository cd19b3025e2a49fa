//! The one way through: text, document, format, workflow, analysis, rules, report.

use crate::analysis::Analysis;
use crate::document::Document;
use crate::formats::{self, Unreadable};
use crate::report::{self, Extent, Report};
use crate::rules::{Context, Ledger};
use crate::settings::Options;
use crate::workflow::{Stage, Workflow};

/// What came of reading one text.
#[derive(Clone)]
pub(crate) enum Attempt {
    Unreadable(Box<Unreadable>),
    Judged(Box<Judged>),
}

#[derive(Clone)]
pub(crate) struct Judged {
    pub workflow: Workflow,
    pub analysis: Analysis,
    pub findings: Ledger,
}

impl Attempt {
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
            Self::Judged(judged) => judged.workflow.document.into_text(),
        }
    }

    pub fn judge(read: Result<Workflow, Box<Unreadable>>, options: &Options) -> Self {
        match read.and_then(|workflow| formats::admit(workflow, options.config.formats.as_deref())) {
            Err(unreadable) => Self::Unreadable(unreadable),
            Ok(workflow) => {
                let analysis = Analysis::of(&workflow);
                let findings = Ledger::of(&Context::new(&workflow, &analysis, &options.environment));
                Self::Judged(Box::new(Judged { workflow, analysis, findings }))
            }
        }
    }

    pub fn report(&self, options: &Options) -> Report {
        self.verdict(options, Extent::Whole).0
    }

    /// The report, and the earliest stage that has an error.
    pub fn verdict(&self, options: &Options, extent: Extent) -> (Report, Option<Stage>) {
        let judged = match self {
            Self::Unreadable(unreadable) => return (report::of_unreadable(unreadable, options), Some(Stage::Parse)),
            Self::Judged(judged) => judged,
        };
        let context = judged.context(options);
        let verdicts = report::verdicts(&context, &judged.findings, &options.config, extent);
        let stage = verdicts.iter().filter(|verdict| verdict.refuses()).map(|verdict| verdict.raised.stage()).min();
        let unchecked =
            if extent == Extent::Whole { report::blind_spots(&context, &judged.findings) } else { Vec::new() };
        (report::of_verdicts(&context, &verdicts, unchecked, extent, options), stage)
    }

    pub fn judged(&self) -> Option<&Judged> {
        if let Self::Judged(judged) = self { Some(judged) } else { None }
    }

    pub fn text(&self) -> &str {
        match self {
            Self::Unreadable(unreadable) => &unreadable.text,
            Self::Judged(judged) => judged.workflow.document.text(),
        }
    }
}

impl Judged {
    pub fn context<'a>(&'a self, options: &'a Options) -> Context<'a> {
        Context::new(&self.workflow, &self.analysis, &options.environment)
    }
}
