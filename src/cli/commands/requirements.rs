//! `flowvet requirements`: the stored values that a run needs, and which of them are set.

use std::path::PathBuf;

use crate::Requirement;
use crate::workspace::{EnvFile, Input};
use annotate_snippets::renderer::{DEFAULT_EMPHASIS_STYLE, DEFAULT_ERROR_STYLE, DEFAULT_NOTE_STYLE};

use super::flags::{ProjectFlags, input};
use crate::cli::output::terminal::{self, printable};
use crate::cli::output::{OutputFormat, human, json};
use crate::cli::status::{Failure, Status};

#[derive(clap::Args)]
pub struct Arguments {
    /// A workflow file or a package folder; `-` reads standard input
    #[arg(value_parser = input())]
    path: Input,

    /// Take the values from this .env file, in place of the process's environment
    #[arg(long, value_name = "FILE")]
    env_file: Option<PathBuf>,

    #[command(flatten)]
    settings: ProjectFlags,

    /// How the list is printed
    #[arg(long, value_enum, default_value_t)]
    format: OutputFormat,
}

pub fn run(arguments: &Arguments) -> Result<Status, Failure> {
    let (subject, mut options) = arguments.settings.open(&arguments.path)?;
    match &arguments.env_file {
        Some(path) => {
            let EnvFile { values, warnings } = EnvFile::read(path)?;
            warnings.iter().for_each(|warning| terminal::print_warning(warning));
            options.environment.set_values(values);
        }
        None => options.environment.set_values(process_values()),
    }
    let name = printable(&subject.name);
    let requirements = match subject.workflow.requirements(&options) {
        Ok(requirements) => requirements,
        Err(report) => {
            terminal::print_error(&human::why_unreadable(&subject, &report));
            return Ok(Status::Refused);
        }
    };
    // flowvet cannot see whether a plugin or the like is installed.
    let values = || requirements.iter().filter(|requirement| requirement.kind.is_none());
    let unmet = values().filter(|requirement| requirement.required && !requirement.satisfied).count();
    terminal::print(&match arguments.format {
        OutputFormat::Human => table(&requirements) + &verdict(&name, requirements.len(), values().count(), unmet),
        OutputFormat::Json => json::render(&requirements)?,
    })?;
    Ok(if unmet == 0 { Status::Accepted } else { Status::Refused })
}

fn process_values() -> impl Iterator<Item = (String, String)> {
    std::env::vars_os().filter_map(|(name, value)| Some((name.into_string().ok()?, value.to_string_lossy().into())))
}

fn table(requirements: &[Requirement]) -> String {
    let width = requirements.iter().map(|requirement| requirement.name.len()).max().unwrap_or(0).min(40);
    let states = if requirements.iter().any(|requirement| requirement.kind.is_some()) { 14 } else { 8 };
    let row = |requirement: &Requirement| {
        let kind = serde_json::to_value(requirement.kind).unwrap_or_default();
        let (style, state) = match &requirement.problem {
            _ if let Some(kind) = kind.as_str() => (DEFAULT_NOTE_STYLE, kind),
            _ if requirement.satisfied => (DEFAULT_NOTE_STYLE, "set"),
            Some(_) => (DEFAULT_ERROR_STYLE, "unusable"),
            None => (DEFAULT_ERROR_STYLE, "missing"),
        };
        let (name, sources) = (printable(&requirement.name), printable(&requirement.sources.join(", ")));
        let problem = requirement.problem.as_ref().map(|problem| format!("{:10}{problem}\n", "")).unwrap_or_default();
        format!("{style}{state:states$}{style:#}  {name:width$}  {sources}\n{problem}")
    };
    requirements.iter().map(row).collect()
}

fn verdict(name: &str, listed: usize, all: usize, unmet: usize) -> String {
    let bold = DEFAULT_EMPHASIS_STYLE;
    match all {
        0 if listed > 0 => format!("\n{bold}{name}{bold:#}: flowvet cannot see whether the host has these"),
        0 => format!("{bold}{name}{bold:#}: needs no stored values"),
        _ => format!("\n{bold}{name}{bold:#}: {} of {all} met", all - unmet),
    }
}
