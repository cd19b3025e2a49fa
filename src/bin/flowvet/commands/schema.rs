//! `flowvet schema`: a format's JSON Schema.

use clap::builder::PossibleValuesParser;
use flowvet::Format;

use crate::output::terminal;
use crate::status::{Failure, Status};

#[derive(clap::Args)]
pub struct Arguments {
    /// The format
    #[arg(default_value = "graph", value_parser = PossibleValuesParser::new(Format::ALL.map(Format::name)))]
    format: String,
}

pub fn run(arguments: &Arguments) -> Result<Status, Failure> {
    let schema = Format::named(&arguments.format).map(flowvet::json_schema);
    terminal::print(&format!("{:#}", schema.unwrap_or_default()))?;
    Ok(Status::Accepted)
}
