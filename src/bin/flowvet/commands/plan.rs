//! `flowvet plan`: the order in which a workflow's steps run, if it passes the gate.

use std::path::PathBuf;

use crate::output::{OutputFormat, Verdict, human, json, plan};
use crate::project::ProjectSettings;
use crate::status::{Failure, Status};
use crate::terminal;

#[derive(clap::Args)]
pub struct Arguments {
    /// A workflow file or a package folder; `-` reads standard input
    path: PathBuf,

    #[command(flatten)]
    settings: ProjectSettings,

    /// How the plan is printed
    #[arg(long, value_enum, default_value_t)]
    format: OutputFormat,
}

pub fn run(arguments: &Arguments) -> Result<Status, Failure> {
    let (subject, options) = arguments.settings.open(&arguments.path)?;
    let compiled = match subject.workflow.gate(&options) {
        Ok(validated) => flowvet::compile(&validated),
        Err(refusal) => {
            let report = &refusal.report;
            // Whatever reads standard output must not take a report for a plan.
            terminal::print_error(&match arguments.format {
                OutputFormat::Human => {
                    human::render(&Verdict { subject: &subject, options: &options, report, accepted: false })
                }
                OutputFormat::Json => json::render(report)?,
            });
            return Ok(Status::Refused);
        }
    };
    terminal::print(&match arguments.format {
        OutputFormat::Human => plan::render(&subject.name, &compiled),
        OutputFormat::Json => json::render(&compiled)?,
    })?;
    Ok(Status::Accepted)
}
