//! The one way through: text, document, format, workflow, analysis, rules, report.

use crate::analysis::Analysis;
use crate::document::Document;
use crate::formats::{self, Unreadable};
use crate::options::Options;
use crate::report::{self, Report};
use crate::rules::{self, Context, Findings};
use crate::text::secrets;
use crate::workflow::{Severity, Stage, Workflow};

/// Every independent fault of a workflow in YAML or JSON. A bad document is a report, never a panic.
pub fn validate(text: &str, options: &Options) -> Report {
    Checked::of(text.to_owned(), options).report(options)
}

/// The structural check alone: fields, kinds, edges and cycles.
pub fn load(text: &str, options: &Options) -> Report {
    match Checked::of(text.to_owned(), options) {
        Checked::Unreadable(unreadable) => report::of_unreadable(&unreadable, options),
        Checked::Read(judged) => {
            let mut structural = judged
                .findings
                .all()
                .filter(|raised| raised.rule.level.is_structural() && raised.stage() != Stage::Lowering);
            let mut report = report::of_findings(&judged.context(options), &mut structural, options);
            // Suppressions of the rules that were left out only seem unused.
            report.issues.retain(|issue| issue.rule != "unused-suppression");
            Report {
                ok: report.issues.iter().all(|issue| issue.severity != Severity::Error),
                unchecked: Vec::new(),
                ..report
            }
        }
    }
}

/// The text with each hardcoded secret starred out, and every line and column where it was.
pub fn mask_secrets(text: &str, options: &Options) -> String {
    let mut ranges = Vec::new();
    if let Checked::Read(judged) = Checked::of(text.to_owned(), options) {
        let context = judged.context(options);
        let typed = judged.workflow.steps().flat_map(|(id, _)| rules::typed_secrets(&context, id));
        let sites: Vec<_> = typed.map(|(site, _)| site).collect();
        ranges.extend(judged.workflow.document.locate_all(&sites).into_iter().map(|span| span.range()));
    }
    // Where the text cannot be read as a step, go by the look of it.
    let tools = options.environment.tools.iter().flatten();
    for parameter in tools.flat_map(|tool| &tool.secret_parameters) {
        ranges.extend(secrets::values_after(text, &parameter.name));
    }
    secrets::mask(&secrets::mask_ranges(text, ranges)).into_owned()
}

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

    fn judge(read: Result<Workflow, Box<Unreadable>>, options: &Options) -> Self {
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
