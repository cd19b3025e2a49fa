//! `flowvet env`: what a package's Python defines, as an environment for hosts that cannot read Python.

use std::path::PathBuf;

use crate::output::json;
use crate::project::ProjectSettings;
use crate::status::{Failure, Status};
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
    let package = subject.as_package().ok_or_else(|| {
        Failure::new(format!("{} is not a package; name a folder that holds a workflow.yaml", subject.name))
    })?;
    let profile = profiles.of(&subject)?;
    // Only what the workflow names is learned, so an empty answer would pass for "it names nothing".
    if subject.validate(&profile.options).format.is_none() {
        let name = terminal::printable(&subject.name);
        terminal::print_error(&format!("{name} cannot be read as a workflow; `flowvet check` says why"));
        return Ok(Status::Refused);
    }
    terminal::print(&json::render_indented(&flowvet::python::learn(package, &profile.options.environment))?)?;
    Ok(Status::Accepted)
}
