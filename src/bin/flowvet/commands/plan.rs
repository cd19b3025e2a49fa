//! `flowvet plan`: the order in which a workflow's steps run, if it passes the gate.

use flowvet::workspace::Input;

use super::flags::{ProjectFlags, input};
use crate::output::{OutputFormat, Verdict, human, json, plan, terminal};
use crate::status::{Failure, Status};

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
        OutputFormat::Human => flowvet::mask_secrets(
            &plan::render(&subject.name, &flowvet::compile(&validated)),
            &flowvet::Options::default(),
        ),
        OutputFormat::Json if arguments.show_secrets => json::render(&flowvet::compile(&validated))?,
        OutputFormat::Json => json::render(&flowvet::masked_plan(&validated))?,
    })?;
    Ok(Status::Accepted)
}
