//! Turning a report into text, one module a format.

mod excerpt;
mod github;
pub mod human;
pub mod json;
pub mod plan;
mod printer;
mod sarif;
mod step;

use std::path::{Component, Path, PathBuf};

use flowvet::claims::StepAnswer;
use flowvet::{Issue, Options, Report};
pub use printer::Printer;

use crate::input::Subject;
use crate::status::Failure;
use crate::terminal::printable;

#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub enum OutputFormat {
    /// For a person
    #[default]
    Human,
    /// One line of JSON
    Json,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub enum ReportFormat {
    /// Each issue with an excerpt of the source
    #[default]
    Human,
    /// One JSON report a line
    Json,
    /// One SARIF 2.1.0 log for all workflows
    Sarif,
    /// Annotations for GitHub Actions
    Github,
}

/// A report, with what it is of.
pub struct Verdict<'a> {
    pub subject: &'a Subject,
    pub options: &'a Options,
    pub report: &'a Report,
    /// The report's `ok`, unless warnings are denied.
    pub accepted: bool,
}

/// One workflow's share of the output.
pub enum Rendered {
    Text(String),
    /// Lines that a CI runner is meant to act on.
    Commands(String),
    SarifResults(Vec<serde_json::Value>),
}

impl OutputFormat {
    pub fn render_step(self, name: &str, answer: StepAnswer) -> Result<String, Failure> {
        match self {
            Self::Human => Ok(step::render(name, &answer)),
            Self::Json => json::render(&answer.in_utf16()),
        }
    }
}

impl ReportFormat {
    pub fn render(self, verdict: &Verdict) -> Result<Rendered, Failure> {
        Ok(match self {
            Self::Human => Rendered::Text(human::render(verdict)),
            Self::Json => Rendered::Text(json::render(verdict.report)?),
            Self::Sarif => Rendered::SarifResults(sarif::results(verdict)),
            Self::Github => Rendered::Commands(github::render(verdict)),
        })
    }
}

/// The message, the detail and the suggestion, a line each.
fn full_message(issue: &Issue) -> String {
    let parts = [Some(&issue.message), issue.detail.as_ref(), issue.suggestion.as_ref()];
    parts.into_iter().flatten().map(|part| printable(part)).collect::<Vec<_>>().join("\n")
}

/// As code hosts match a path to a repository's file: from the current folder if it is inside that, with `/`.
fn portable_path(file: &str) -> String {
    let path = Path::new(file);
    let inside = std::env::current_dir().ok().and_then(|current| path.strip_prefix(current).ok());
    let path: PathBuf = inside.unwrap_or(path).components().filter(|part| *part != Component::CurDir).collect();
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}
