//! The pipeline of every check: text, document, format, workflow, analysis, rules, report.

use crate::analysis::Analysis;
use crate::document::Document;
use crate::formats::{self, Format, Loaded, Reader};
use crate::host::Environment;
use crate::report::{self, Extent, Report};
use crate::rules::{Context, Ledger};
use crate::settings::Options;
use crate::workflow::{Stage, Unreadable, Workflow};

/// The result of reading one text.
#[derive(Clone)]
pub(crate) enum Attempt {
    Unreadable(Box<Unreadable>),
    Judged(Box<Judged>),
}

#[derive(Clone)]
pub(crate) struct Judged {
    pub format: Format,
    pub reader: &'static dyn Reader,
    pub workflow: Workflow,
    pub analysis: Analysis,
    pub findings: Ledger,
}

impl Attempt {
    pub fn of(text: String, options: &Options) -> Self {
        match Document::parse(text) {
            Ok(document) => Self::of_document(document, options.format, options),
            Err((text, error)) => Self::Unreadable(Unreadable::of_text(text, &error)),
        }
    }

    pub fn of_document(document: Document, format: Option<Format>, options: &Options) -> Self {
        match formats::load(document, format, options.config.formats.as_deref(), &options.environment) {
            Err(unreadable) => Self::Unreadable(unreadable),
            Ok(Loaded { format, reader, workflow }) => {
                let analysis = Analysis::of(&workflow);
                let findings = Ledger::of(&Context::new(&workflow, &analysis, &options.environment, reader.reviews()));
                Self::Judged(Box::new(Judged { format, reader, workflow, analysis, findings }))
            }
        }
    }

    /// Frees all else, and leaves a state that is only good for being replaced.
    pub fn take_text(&mut self) -> String {
        match std::mem::replace(self, Self::Unreadable(Unreadable::empty())) {
            Self::Unreadable(unreadable) => unreadable.text,
            Self::Judged(judged) => judged.workflow.document.into_text(),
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
        let report = report::of_verdicts(&context, &verdicts, unchecked, extent, options);
        (Report { format: Some(judged.format), ..report }, stage)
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
        self.context_in(&options.environment)
    }

    pub fn context_in<'a>(&'a self, environment: &'a Environment) -> Context<'a> {
        Context::new(&self.workflow, &self.analysis, environment, self.reader.reviews())
    }
}
