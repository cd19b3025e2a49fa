//! Checking what a caller gives: one text, or a package.

use crate::base::limits;
use crate::document::{Document, Parsed};
use crate::engine::package::{Assembly, Package, SideFault};
use crate::engine::{Attempt, Judged};
use crate::formats::Format;
use crate::report::{self, Extent, Issue, Report};
use crate::settings::Options;
use crate::workflow::Unreadable;
use crate::workflow::{Fault, Finding, Flaw, Stage};

/// Every independent fault of a workflow in YAML or JSON. A bad document is a report, never a panic.
pub fn validate(text: &str, options: &Options) -> Report {
    Submission::of(text.to_owned(), options).report(options)
}

/// The structural check alone: fields, kinds, edges and cycles.
pub fn load(text: &str, options: &Options) -> Report {
    Submission::of(text.to_owned(), options).verdict(options, Extent::Structure).0
}

/// A workflow as far as it could be read, and the faults of the files around it.
pub(crate) struct Submission {
    pub attempt: Option<Attempt>,
    pub side_faults: Vec<SideFault>,
}

impl Submission {
    pub fn of(text: String, options: &Options) -> Self {
        Self::of_parsed(Document::parse(text), options)
    }

    pub fn of_parsed(parsed: Parsed, options: &Options) -> Self {
        let attempt = match parsed {
            Err((text, error)) => Attempt::Unreadable(Unreadable::of_text(text, &error)),
            Ok(document) => match Package::of_node(document.root()) {
                None => Attempt::of_document(document, options.format, options),
                Some(Ok(package)) => return Self::of_package(&package, options),
                Some(Err(error)) => {
                    let finding =
                        Finding::new(document.root().site(), "A file of the package lies outside its folder.");
                    let finding = finding.detail(error.0).suggest("Give each path from the package's folder down.");
                    Attempt::Unreadable(Unreadable::of_document(document, Fault { flaw: Flaw::InvalidField, finding }))
                }
            },
        };
        Self { attempt: Some(attempt), side_faults: Vec::new() }
    }

    pub fn of_package(package: &Package, options: &Options) -> Self {
        let Assembly { graph, faults } = Assembly::of(package);
        let attempt = graph.map(|graph| {
            let path = graph.files()[0].name.clone();
            match Attempt::of_document(graph, Some(Format::Graph), options) {
                Attempt::Unreadable(unreadable) => Attempt::Unreadable(unreadable.in_file(&path)),
                read => read,
            }
        });
        Self { attempt, side_faults: faults }
    }

    pub fn judged(&self) -> Option<&Judged> {
        self.attempt.as_ref()?.judged()
    }

    pub fn report(&self, options: &Options) -> Report {
        self.verdict(options, Extent::Whole).0
    }

    /// The report, and the earliest stage that has an error.
    pub fn verdict(&self, options: &Options, extent: Extent) -> (Report, Option<Stage>) {
        let (report, stage) =
            self.attempt.as_ref().map_or((Report::refused(), None), |all| all.verdict(options, extent));
        match self.side_faults.is_empty() {
            true => (report, stage),
            false => (self.with_side_faults(report, options), Some(Stage::Parse)),
        }
    }

    fn with_side_faults(&self, mut report: Report, options: &Options) -> Report {
        // An override that cannot be read may hold whatever its step seems to lack.
        let lost: rustc_hash::FxHashSet<&str> =
            self.side_faults.iter().filter_map(|fault| fault.step.as_deref()).collect();
        let follows = |issue: &Issue| {
            issue
                .step_path
                .first()
                .map_or(issue.rule == "unused-input" && !lost.is_empty(), |step| lost.contains(step.as_str()))
        };
        report.issues.retain(|issue| !follows(issue));
        let side = self.side_faults.iter().flat_map(|fault| report::of_unreadable(&fault.unreadable, options).issues);
        let omitted = report.omitted + (self.side_faults.len() + report.issues.len()).saturating_sub(limits::ISSUES);
        Report { ok: false, issues: side.chain(report.issues).take(limits::ISSUES).collect(), omitted, ..report }
    }
}
