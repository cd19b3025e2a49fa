//! `flowvet check`: validates each path and prints its report.

use std::path::PathBuf;

use crate::output::OutputFormat;
use crate::settings::Settings;
use crate::source::{Source, is_standard_input};
use crate::status::{Failure, Status};
use crate::terminal;

#[derive(clap::Args)]
pub struct Arguments {
    /// Workflow files, in YAML or JSON; `-` reads standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,

    #[command(flatten)]
    settings: Settings,

    /// How reports are printed
    #[arg(long, value_enum, default_value_t)]
    format: OutputFormat,
}

pub fn run(arguments: &Arguments) -> Result<Status, Failure> {
    if arguments.paths.iter().filter(|path| is_standard_input(path)).count() > 1 {
        return Err(Failure::new("`-` is given more than once, but standard input can be read only once"));
    }
    let mut options = arguments.settings.load()?;
    let mut status = Status::Accepted;
    let mut separator = "";
    for path in &arguments.paths {
        let source = match Source::read(path) {
            Ok(source) => source,
            Err(failure) => {
                status = status.max(failure.report());
                continue;
            }
        };
        options.file.clone_from(&source.file);
        let report = flowvet::validate(&source.text, &options);
        terminal::print(&format!("{separator}{}", arguments.format.render(&source, &options, &report)?))?;
        separator = arguments.format.separator();
        status = status.max(if report.ok { Status::Accepted } else { Status::Refused });
    }
    Ok(status)
}
