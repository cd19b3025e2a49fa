//! The output of one `check`: the reports as they come, then what sums them up.

use serde_json::Value;

use super::coverage::Coverage;
use super::format::{Rendered, ReportFormat};
use super::{json, sarif};
use crate::base::text::counted;
use crate::cli::output::terminal;
use crate::cli::status::{Failure, Status};

#[derive(Default)]
pub struct Printer {
    format: ReportFormat,
    /// What stands before the next report.
    separator: &'static str,
    accepted: usize,
    refused: usize,
    failed: usize,
    /// Without repeats: one wrong `flowvet.toml` fails every workflow under it.
    failures: Vec<Failure>,
    sarif_results: Vec<Value>,
    pub coverage: Coverage,
}

impl Printer {
    pub fn new(format: ReportFormat) -> Self {
        Self { format, ..Self::default() }
    }

    pub fn add(&mut self, rendered: Rendered, accepted: bool) -> Result<(), Failure> {
        *if accepted { &mut self.accepted } else { &mut self.refused } += 1;
        match rendered {
            Rendered::Text(text) | Rendered::Commands(text) if text.is_empty() => {}
            Rendered::Text(text) => self.print(&text)?,
            Rendered::Commands(commands) => terminal::print_commands(&commands)?,
            Rendered::SarifResults(results) => self.sarif_results.extend(results),
        }
        Ok(())
    }

    pub fn fail(&mut self, failure: Failure) {
        self.failed += 1;
        if !self.failures.contains(&failure) {
            terminal::print_failure(&failure);
            self.failures.push(failure);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.accepted + self.refused + self.failed == 0
    }

    pub fn finish(&mut self) -> Result<(), Failure> {
        let checked = self.accepted + self.refused;
        let listing = self.coverage.listing();
        let paragraphs = match self.format {
            ReportFormat::Human if checked > 0 => {
                let summary = (checked + self.failed > 1 || listing.is_some()).then(|| self.summary());
                vec![listing, summary]
            }
            ReportFormat::Github | ReportFormat::Concise if checked > 0 => {
                vec![listing, self.coverage.unchecked(), Some(self.summary())]
            }
            ReportFormat::Sarif => {
                self.list_passed_over_aside();
                let results = std::mem::take(&mut self.sarif_results);
                vec![Some(json::render(&sarif::log(results, &self.failures, &self.coverage))?)]
            }
            _ => {
                self.list_passed_over_aside();
                Vec::new()
            }
        };
        paragraphs.iter().flatten().try_for_each(|paragraph| self.print(paragraph))
    }

    /// On standard error, for when a program reads standard output.
    pub fn list_passed_over_aside(&self) {
        if let Some(listing) = self.coverage.listing() {
            terminal::print_error(&listing);
        }
    }

    pub fn status(&self) -> Status {
        match self {
            Self { failed: 1.., .. } => Status::Failed,
            Self { refused: 1.., .. } => Status::Refused,
            _ => Status::Accepted,
        }
    }

    fn print(&mut self, text: &str) -> Result<(), Failure> {
        terminal::print(&format!("{}{text}", self.separator))?;
        self.separator = if matches!(self.format, ReportFormat::Human) { "\n" } else { "" };
        Ok(())
    }

    fn summary(&self) -> String {
        let Self { accepted, refused, failed, .. } = *self;
        let failed = if failed == 0 { String::new() } else { format!("; {failed} more could not be checked") };
        format!("Checked {}: {accepted} accepted, {refused} refused{failed}.", counted(accepted + refused, "workflow"))
    }
}
