//! `flowvet check`: validates the workflows at each path and prints their reports.

use std::path::PathBuf;

use crate::input::{self, Target};
use crate::output::{Printer, Rendered, ReportFormat, Verdict};
use crate::project::{Profiles, ProjectSettings};
use crate::source::is_standard_input;
use crate::status::{Failure, Status};
use crate::{fixing, parallel, terminal};

#[derive(clap::Args)]
pub struct Arguments {
    /// Workflow files in YAML or JSON, package folders, or folders to search; `-` reads standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,

    #[command(flatten)]
    settings: ProjectSettings,

    /// How reports are printed
    #[arg(long, value_enum, default_value_t)]
    format: ReportFormat,

    /// Refuse a workflow that has a warning
    #[arg(long, overrides_with = "allow_warnings")]
    deny_warnings: bool,

    /// Accept warnings, whatever flowvet.toml says
    #[arg(long)]
    allow_warnings: bool,

    /// Apply the fixes that guess nothing, and report what is left
    #[arg(long)]
    fix: bool,

    /// Print what --fix would change in place of the report, and change nothing
    #[arg(long, conflicts_with = "format")]
    diff: bool,
}

pub fn run(arguments: &Arguments) -> Result<Status, Failure> {
    let writes = arguments.fix && !arguments.diff;
    match arguments.paths.iter().filter(|path| is_standard_input(path)).count() {
        2.. => return Err(Failure::new("`-` is given more than once, but standard input can be read only once")),
        1 if writes => return Err(Failure::new("--fix cannot write to standard input; use --diff")),
        _ => {}
    }
    let profiles = arguments.settings.profiles()?;
    let targets = input::targets(&arguments.paths);
    let mut printer = Printer::new(arguments.format);
    let work = |target: &Result<Target, Failure>| check(target.as_ref().map_err(Clone::clone)?, arguments, &profiles);
    let take = |outcome| match outcome {
        Ok(Some(Checked { warnings, rendered, accepted })) => {
            warnings.iter().for_each(|warning| terminal::print_warning(warning));
            printer.add(rendered, accepted)
        }
        Ok(None) => Ok(()),
        Err(failure) => {
            printer.fail(failure);
            Ok(())
        }
    };
    if writes {
        // Two paths may be one file.
        targets.iter().map(work).try_for_each(take)?;
    } else {
        parallel::in_order(&targets, work, take)?;
    }
    if printer.is_empty() {
        let folders: Vec<_> = arguments.paths.iter().map(|path| path.display().to_string()).collect();
        let folders = folders.join(", ");
        printer.fail(Failure::new(format!("found no workflow in {folders}; a file that you name is always checked")));
    }
    if !arguments.diff {
        printer.finish()?;
    }
    Ok(printer.status())
}

struct Checked {
    warnings: Vec<String>,
    rendered: Rendered,
    /// Of the workflow as it is left.
    accepted: bool,
}

/// None for a file that is passed over.
fn check(target: &Target, arguments: &Arguments, profiles: &Profiles) -> Result<Option<Checked>, Failure> {
    let Some(mut subject) = target.read()? else { return Ok(None) };
    let profile = profiles.of(&subject)?;
    let (options, warnings) = subject.options(&profile.options)?;
    let denies = arguments.deny_warnings || (profile.deny_warnings && !arguments.allow_warnings);
    let accepts = |report: &flowvet::Report| report.ok && !(denies && report.warnings().next().is_some());
    if arguments.diff {
        let (diff, report) = fixing::diff(&subject, &options);
        return Ok(Some(Checked { warnings, rendered: Rendered::Text(diff), accepted: accepts(&report) }));
    }
    let report = if arguments.fix { fixing::fix(&mut subject, &options)? } else { subject.workflow.validate(&options) };
    let accepted = accepts(&report);
    let rendered =
        arguments.format.render(&Verdict { subject: &subject, options: &options, report: &report, accepted })?;
    Ok(Some(Checked { warnings, rendered, accepted }))
}
