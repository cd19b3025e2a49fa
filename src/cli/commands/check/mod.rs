//! `flowvet check`: validates the workflows at each path and prints their reports.

mod fixing;
mod parallel;
mod watching;

use crate::workspace::{Error, Input, Outcome, PassedOver, Target, Workspace};

use super::flags::{ProjectFlags, input};
use crate::cli::output::{Printer, Progress, Rendered, ReportFormat, Verdict, terminal};
use crate::cli::status::{Failure, Status, accepts};

#[derive(clap::Args)]
pub struct Arguments {
    /// Workflow files in YAML or JSON, package folders, or folders to search; `-` reads standard input
    #[arg(required = true, value_name = "PATH", value_parser = input())]
    paths: Vec<Input>,

    #[command(flatten)]
    settings: ProjectFlags,

    /// How reports are printed
    #[arg(long, value_enum, default_value_t)]
    format: ReportFormat,

    /// Refuse a workflow that has a warning
    #[arg(long, overrides_with = "allow_warnings")]
    deny_warnings: bool,

    /// Accept warnings, whatever flowvet.toml says
    #[arg(long)]
    allow_warnings: bool,

    /// Apply the safe fixes, which need no guess, and report what is left
    #[arg(long)]
    fix: bool,

    /// Print what --fix would change in place of the report, and change nothing
    #[arg(long, conflicts_with = "format")]
    diff: bool,

    /// Check again whenever a file changes
    #[arg(long, conflicts_with = "fix")]
    watch: bool,

    /// Skip named files that are not workflows, as a search does, and succeed if none is left
    #[arg(long)]
    only_workflows: bool,
}

pub fn run(arguments: &Arguments) -> Result<Status, Failure> {
    let writes = arguments.fix && !arguments.diff;
    match arguments.paths.iter().filter(|path| **path == Input::StandardInput).count() {
        2.. => return Err(Failure::new("`-` is given more than once, but standard input can be read only once")),
        1 if writes => return Err(Failure::new("--fix cannot write to standard input; use --diff")),
        1 if arguments.watch => return Err(Failure::new("--watch cannot watch standard input; name a file")),
        _ => {}
    }
    match arguments.watch {
        true => watching::repeat(&arguments.settings.settings(), &arguments.paths, || check_all(arguments, writes)),
        false => check_all(arguments, writes),
    }
}

fn check_all(arguments: &Arguments, writes: bool) -> Result<Status, Failure> {
    let workspace = arguments.settings.workspace()?;
    let find = if arguments.only_workflows { Workspace::find_among } else { Workspace::find };
    let targets = find(&workspace, &arguments.paths);
    let mut printer = Printer::new(arguments.format);
    let mut progress = Progress::new(targets.len());
    let work = |target: &Result<Target, Error>| check(target.as_ref().map_err(Clone::clone)?, arguments, &workspace);
    let mut take = |outcome| {
        match outcome {
            Ok(Checked::Workflow { warnings, rendered, unchecked, accepted }) => {
                warnings.iter().for_each(|warning| terminal::print_warning(warning));
                printer.coverage.add_unchecked(unchecked);
                return printer.add(rendered, accepted);
            }
            Ok(Checked::PassedOver(file)) => printer.coverage.pass_over(file),
            Err(failure) => printer.fail(failure),
        }
        Ok(())
    };
    if writes {
        // Two paths may be one file.
        targets.iter().try_for_each(|target| progress.advance(|| take(work(target))))?;
    } else {
        parallel::in_order(&targets, work, |outcome| progress.advance(|| take(outcome)))?;
    }
    drop(progress);
    if printer.is_empty() && !arguments.only_workflows {
        let folders = arguments.paths.iter().map(Input::name).collect::<Vec<_>>().join(", ");
        printer.fail(Failure::new(format!("found no workflow in {folders}; a file that you name is always checked")));
    }
    match arguments.diff {
        true => printer.list_passed_over_aside(),
        false => printer.finish()?,
    }
    Ok(printer.status())
}

enum Checked {
    Workflow {
        warnings: Vec<String>,
        rendered: Rendered,
        unchecked: Vec<String>,
        /// Of the workflow as it is left.
        accepted: bool,
    },
    PassedOver(PassedOver),
}

fn check(target: &Target, arguments: &Arguments, workspace: &Workspace) -> Result<Checked, Failure> {
    let mut subject = match target.read()? {
        Outcome::Workflow(subject) => subject,
        Outcome::PassedOver(file) => return Ok(Checked::PassedOver(file)),
    };
    let profile = workspace.profile_of(&subject)?;
    let (options, mut warnings) = subject.options(&profile.options)?;
    warnings.extend((arguments.fix || arguments.diff).then(|| fixing::obstacle(&subject)).flatten());
    let denies = arguments.deny_warnings || (profile.deny_warnings && !arguments.allow_warnings);
    let (rendered, report) = if arguments.diff {
        let (diff, report) = fixing::diff(&subject, &options);
        (Rendered::Text(diff), report)
    } else {
        let report = if arguments.fix { fixing::fix(&mut subject, &options)? } else { subject.validate(&options) };
        let verdict =
            Verdict { subject: &subject, options: &options, report: &report, accepted: accepts(&report, denies) };
        (arguments.format.render(&verdict)?, report)
    };
    Ok(Checked::Workflow { warnings, rendered, accepted: accepts(&report, denies), unchecked: report.unchecked })
}
