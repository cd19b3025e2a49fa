//! `flowvet schema`: a format's JSON Schema.

use flowvet::Format;

use crate::output::terminal;
use crate::status::{Failure, Status};

#[derive(clap::Args)]
pub struct Arguments {
    /// The format
    #[arg(value_enum, default_value_t)]
    format: FormatName,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum FormatName {
    /// neurosurfer's graphs
    #[default]
    Graph,
    /// Seer's blocks
    Blocks,
    /// React Flow's nodes and edges
    Canvas,
}

pub fn run(arguments: &Arguments) -> Result<Status, Failure> {
    let format = match arguments.format {
        FormatName::Graph => Format::Graph,
        FormatName::Blocks => Format::Blocks,
        FormatName::Canvas => Format::Canvas,
    };
    terminal::print(&format!("{:#}", flowvet::json_schema(format)))?;
    Ok(Status::Accepted)
}
