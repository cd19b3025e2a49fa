//! `flowvet env`: what a package's Python defines, as an environment for hosts that cannot read Python.

use std::path::PathBuf;

use crate::output::json;
use crate::project::ProjectSettings;
use crate::status::{Failure, Status};
use crate::workflow::Workflow;
use crate::{input, terminal};

#[derive(clap::Args)]
pub struct Arguments {
    /// A package folder, or its workflow.yaml
    package: PathBuf,

    #[command(flatten)]
    settings: ProjectSettings,
}

pub fn run(arguments: &Arguments) -> Result<Status, Failure> {
    let profiles = arguments.settings.profiles()?;
    let subject = input::read_one(&arguments.package)?;
    let Workflow::Package(package) = &subject.workflow else {
        return Err(Failure::new(format!(
            "{} is not a package; name a folder that holds a workflow.yaml",
            subject.name
        )));
    };
    let profile = profiles.of(&subject)?;
    // Only what the workflow names is learned, so an empty answer would pass for "it names nothing".
    if let Some(reason) = subject.why_unreadable(&profile.options) {
        terminal::print_error(&terminal::printable(&reason));
        return Ok(Status::Refused);
    }
    terminal::print(&json::render_indented(&flowvet::python::learn(package, &profile.options.environment))?)?;
    Ok(Status::Accepted)
}
