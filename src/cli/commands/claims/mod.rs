//! `flowvet claims`: runs the validation step on one analysis.

mod database;
pub mod results;

use std::path::PathBuf;

use crate::claims::{Findings, StepOptions, run_validation_step};
use crate::workspace::{Input, read_config, read_findings};
use clap::builder::NonEmptyStringValueParser;
use serde_json::json;

use self::database::Database;
use super::flags::input;
use crate::cli::output::{OutputFormat, terminal};
use crate::cli::status::{Failure, Status};

#[derive(clap::Args)]
pub struct Arguments {
    /// The analysis, with its findings and explanation, in JSON or YAML; `-` reads standard input
    #[arg(value_name = "INPUT", value_parser = input())]
    input: Input,

    /// The data, as a table in CSV or Markdown, or as JSON or YAML. INPUT may then be the narrative as plain text
    #[arg(long, value_name = "FILE", value_parser = input())]
    findings: Option<Input>,

    /// Format the result as `insights` or `markdown`, in place of the input's outputProfile
    #[arg(long)]
    profile: Option<String>,

    /// Save the result in this SQLite file, which is made if need be
    #[arg(long, value_name = "FILE", requires = "task")]
    db: Option<PathBuf>,

    /// The id to save the result under; saving again replaces it
    #[arg(long, value_name = "ID", requires = "db", value_parser = NonEmptyStringValueParser::new())]
    task: Option<String>,

    /// A TOML, YAML or JSON file whose `claims` key changes the thresholds
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,

    /// How the answer is printed
    #[arg(long, value_enum, default_value_t)]
    format: OutputFormat,
}

pub fn run(arguments: &Arguments) -> Result<Status, Failure> {
    let config = arguments.config.as_deref().map(read_config).transpose()?.unwrap_or_default();
    let input = match &arguments.findings {
        Some(findings) => read_apart(&arguments.input, findings)?,
        None => read_input(&arguments.input, &arguments.input.read_text()?)?,
    };
    let database = arguments.db.clone().map(Database);

    let mut options = StepOptions::default().thresholds(config.claims);
    if let Some(profile) = &arguments.profile {
        options = options.profile(profile);
    }
    if let Some((database, task)) = database.as_ref().zip(arguments.task.as_ref()) {
        options = options.store(database, task);
    }
    let (answer, unsaved) = match run_validation_step(&input, &options) {
        Ok(answer) => (answer, None),
        Err(error) => (*error.result, Some(error.cause)),
    };

    if let Some(profile) = arguments.profile.as_ref().filter(|_| !answer.skipped && answer.formatted_output.is_none()) {
        terminal::print_warning(&format!("there is no profile \"{profile}\"; use insights or markdown"));
    }
    let status = if answer.validation.valid { Status::Accepted } else { Status::Refused };
    terminal::print(&arguments.format.render_step(&arguments.input.name(), answer)?)?;
    match database.as_ref().zip(unsaved) {
        Some((Database(path), cause)) => Err(Failure::new(format!("cannot save to {}: {cause}", path.display()))),
        None => Ok(status),
    }
}

fn read_input(source: &Input, text: &str) -> Result<Findings, Failure> {
    let name = source.name();
    let input = Findings::parse(text).map_err(|error| Failure::new(format!("{name}: {error}")))?;
    if !input.given().is_object() {
        return Err(Failure::new(format!("{name}: the input must be an object, with keys such as \"explanation\"")));
    }
    if input.given().as_object().is_some_and(|fields| fields.keys().eq(["tables"])) {
        return Err(Failure::new(format!("{name} is only data; name the narrative, and give this with --findings")));
    }
    Ok(input)
}

fn read_apart(narrative: &Input, findings: &Input) -> Result<Findings, Failure> {
    let data = read_findings(findings)?;
    let (name, text) = (narrative.name(), narrative.read_text()?);
    let step = match narrative.has_ending(&[".json", ".yaml", ".yml"]) || text.trim_start().starts_with('{') {
        true => read_input(narrative, &text)?,
        false => {
            read_input(narrative, &json!({ "objective": name, "explanation": { "narrative": text } }).to_string())?
        }
    };
    data.in_step(&step).map_err(|error| Failure::new(format!("{name}: {error}")))
}
