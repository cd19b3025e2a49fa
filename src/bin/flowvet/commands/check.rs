//! `flowvet check`: validates each path and prints its report.

use std::path::{Path, PathBuf};

use flowvet::Options;

use crate::output::OutputFormat;
use crate::settings::Settings;
use crate::source::{Source, is_standard_input};
use crate::status::{Failure, Status};
use crate::{fixing, terminal};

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

    /// Apply the fixes that guess nothing, and report what is left
    #[arg(long)]
    fix: bool,

    /// Print what --fix would change in place of the report, and change nothing
    #[arg(long, conflicts_with = "format")]
    diff: bool,
}

pub fn run(arguments: &Arguments) -> Result<Status, Failure> {
    match arguments.paths.iter().filter(|path| is_standard_input(path)).count() {
        2.. => return Err(Failure::new("`-` is given more than once, but standard input can be read only once")),
        1 if arguments.fix && !arguments.diff => {
            return Err(Failure::new("--fix cannot write to standard input; use --diff"));
        }
        _ => {}
    }
    let mut options = arguments.settings.load()?;
    let mut status = Status::Accepted;
    let mut separator = "";
    for path in &arguments.paths {
        let (output, ok) = match check(path, arguments, &mut options) {
            Ok(checked) => checked,
            Err(failure) => {
                status = status.max(failure.report());
                continue;
            }
        };
        if !output.is_empty() {
            terminal::print(&format!("{separator}{output}"))?;
            separator = arguments.format.separator();
        }
        status = status.max(if ok { Status::Accepted } else { Status::Refused });
    }
    Ok(status)
}

/// What to print, and whether the file, as it is left, is accepted.
fn check(path: &Path, arguments: &Arguments, options: &mut Options) -> Result<(String, bool), Failure> {
    let mut source = Source::read(path)?;
    options.file.clone_from(&source.file);
    if arguments.diff {
        let diff = fixing::diff(&source, &fixing::with_safe_fixes(&source, options), options);
        return Ok((diff, flowvet::validate(&source.text, options).ok));
    }
    if let Some(fixed) =
        arguments.fix.then(|| fixing::with_safe_fixes(&source, options)).filter(|fixed| fixed.issues > 0)
    {
        fixing::save(path, &source, &fixed)?;
        let plural = if fixed.issues == 1 { "" } else { "s" };
        terminal::print_error(&format!("{}: fixed {} issue{plural}", terminal::printable(source.name()), fixed.issues));
        source.text = fixed.text;
    }
    let report = flowvet::validate(&source.text, options);
    Ok((arguments.format.render(&source, options, &report)?, report.ok))
}
