//! The values of `--format`.

use crate::claims::StepAnswer;

use super::verdict::Verdict;
use super::{concise, github, human, json, sarif, step};
use crate::cli::status::Failure;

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
    /// One line for each issue
    Concise,
    /// One JSON report a line
    Json,
    /// One SARIF 2.1.0 log for all workflows
    Sarif,
    /// Annotations for GitHub Actions
    Github,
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
            Self::Human => Ok(step::render(name, &answer.masked())),
            Self::Json => json::render(&answer.in_utf16().masked()),
        }
    }
}

impl ReportFormat {
    pub fn render(self, verdict: &Verdict) -> Result<Rendered, Failure> {
        Ok(match self {
            Self::Human => Rendered::Text(human::render(verdict)),
            Self::Json => Rendered::Text(json::render(verdict.report)?),
            Self::Concise => Rendered::Text(concise::render(verdict)),
            Self::Sarif => Rendered::SarifResults(sarif::results(verdict)),
            Self::Github => Rendered::Commands(github::render(verdict)),
        })
    }
}
