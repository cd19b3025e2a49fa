//! `flowvet env`: what a package's Python defines, as an environment for hosts that cannot read Python.

use crate::workspace::{Input, Workflow};

use super::flags::{ProjectFlags, input};
use crate::cli::output::{human, json, terminal};
use crate::cli::status::{Failure, Status};

#[derive(clap::Args)]
pub struct Arguments {
    /// A package folder, or its workflow.yaml
    #[arg(value_parser = input())]
    package: Input,

    #[command(flatten)]
    settings: ProjectFlags,
}

pub fn run(arguments: &Arguments) -> Result<Status, Failure> {
    let workspace = arguments.settings.workspace()?;
    let subject = workspace.open(&arguments.package)?;
    let Workflow::Package(package) = &subject.workflow else {
        return Err(Failure::new(format!(
            "{} is not a package; name a folder that holds a workflow.yaml",
            subject.name
        )));
    };
    let profile = workspace.profile_of(&subject)?;
    // Only what the workflow names is learned, so an empty answer would pass for "it names nothing".
    let report = package.validate(&profile.options);
    if report.format.is_none() {
        terminal::print_error(&human::why_unreadable(&subject, &report));
        return Ok(Status::Refused);
    }
    terminal::print(&json::render_indented(&crate::python::learn(package, &profile.options.environment))?)?;
    Ok(Status::Accepted)
}
