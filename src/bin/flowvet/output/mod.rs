//! Turning a report into text, one module a format.

mod excerpt;
mod human;
pub mod json;
mod step;

use flowvet::claims::StepAnswer;
use flowvet::{Options, Report};

use crate::source::Source;
use crate::status::Failure;

#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub enum OutputFormat {
    /// Each issue with an excerpt of the source
    #[default]
    Human,
    /// One JSON report a line
    Json,
}

impl OutputFormat {
    pub fn render(self, source: &Source, options: &Options, report: &Report) -> Result<String, Failure> {
        match self {
            Self::Human => Ok(human::render(source, options, report)),
            Self::Json => json::render(report),
        }
    }

    pub fn render_step(self, name: &str, answer: StepAnswer) -> Result<String, Failure> {
        match self {
            Self::Human => Ok(step::render(name, &answer)),
            Self::Json => json::render(&answer.in_utf16()),
        }
    }

    /// What stands between one report's last line and the next report.
    pub fn separator(self) -> &'static str {
        match self {
            Self::Human => "\n",
            Self::Json => "",
        }
    }
}
