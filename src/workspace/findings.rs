//! A file of data, to check a narrative against.

use super::{Error, Input};
use crate::claims::Findings;

/// A table in CSV or Markdown, or findings in JSON or YAML.
pub fn read_findings(source: &Input) -> Result<Findings, Error> {
    let is_table = source.has_ending(&[".csv", ".tsv", ".md"]);
    let parse = if is_table { Findings::parse_table } else { Findings::parse };
    parse(&source.read_text()?).map_err(|error| Error::new(format!("{}: {error}", source.name())))
}
