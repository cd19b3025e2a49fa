//! `flowvet plan`: the order in which a workflow's steps run, if it passes the gate.

use crate::workspace::Input;

use super::flags::{ProjectFlags, input};
use crate::cli::output::{OutputFormat, Verdict, human, json, plan, terminal};
use crate::cli::status::{Failure, Status};

#[derive(clap::Args)]
pub struct Arguments {
    /// A workflow file or a package folder; `-` reads standard input
    #[arg(value_parser = input())]
    path: Input,

    #[command(flatten)]
    settings: ProjectFlags,

    /// How the plan is printed
    #[arg(long, value_enum, default_value_t)]
    format: OutputFormat,

    /// Leave typed-in secrets in the JSON, for a program that runs the plan
    #[arg(long)]
    show_secrets: bool,
}

pub fn run(arguments: &Arguments) -> Result<Status, Failure> {
    let (subject, options) = arguments.settings.open(&arguments.path)?;
    let validated = match subject.workflow.gate(&options) {
        Ok(validated) => validated,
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
        OutputFormat::Human => {
            crate::mask_secrets(&plan::render(&subject.name, &crate::compile(&validated)), &crate::Options::default())
        }
        OutputFormat::Json if arguments.show_secrets => json::render(&crate::compile(&validated))?,
        OutputFormat::Json => json::render(&crate::masked_plan(&validated))?,
    })?;
    Ok(Status::Accepted)
}
