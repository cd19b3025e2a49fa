//! The one way through: text, document, format, workflow, analysis, rules, report.

use crate::analysis::Analysis;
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
            let structural = judged
                .findings
                .all()
                .filter(|raised| raised.rule.level.is_structural() && raised.stage() != Stage::Lowering);
            Report {
                unchecked: Vec::new(),
                ..report::of_findings(&judged.context(options), structural.collect(), options)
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
        match formats::read(text, options.format, &options.environment) {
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
            Self::Read(judged) => {
                report::of_findings(&judged.context(options), judged.findings.all().collect(), options)
            }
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
        let is_error = |raised: &&_| options.config.severity_of(raised, self.workflow.dialect) == Some(Severity::Error);
        self.findings.all().filter(is_error).map(|raised| raised.stage()).min()
    }

    pub fn context<'a>(&'a self, options: &'a Options) -> Context<'a> {
        Context::new(&self.workflow, &self.analysis, &options.environment)
    }
}
