//! `flowvet schema`: a format's JSON Schema.

use crate::Format;
use clap::builder::PossibleValuesParser;

use super::flags::ProjectFlags;
use crate::cli::output::terminal;
use crate::cli::status::{Failure, Status};

#[derive(clap::Args)]
pub struct Arguments {
    /// The format
    #[arg(default_value = "graph", value_parser = PossibleValuesParser::new(Format::ALL.map(Format::name)))]
    format: String,

    #[command(flatten)]
    settings: ProjectFlags,
}

pub fn run(arguments: &Arguments) -> Result<Status, Failure> {
    let environment = arguments.settings.here()?.environment;
    let schema = Format::named(&arguments.format).map(|format| crate::json_schema_in(format, &environment));
    terminal::print(&format!("{:#}", schema.unwrap_or_default()))?;
    Ok(Status::Accepted)
}
