//! Formats translate a document into the shared model. They report faults of their own syntax, and judge nothing else.

pub mod blocks;
mod canvas;
mod detect;
pub mod editing;
mod fields;
pub mod forms;
mod graph;
mod guards;
pub mod json_schema;
#[cfg(feature = "workspace")]
pub mod recognize;
#[cfg(feature = "workspace")]
mod sketch;
mod translator;
mod unreadable;

pub use unreadable::{Unreadable, advice_for_near_miss};

use crate::base::limits;
use crate::base::text::listed;
use crate::document::{Document, YamlVersion};
use crate::host::Environment;
use crate::workflow::{Dialect, Fault, Finding, Flaw, Format, Workflow};

pub static DIALECTS: [&Dialect; 3] = [&graph::DIALECT, &blocks::DIALECT, &canvas::DIALECT];

/// Reads a text as the given format, or as the one that its content shows.
pub fn read(text: String, format: Option<Format>, environment: &Environment) -> Result<Workflow, Box<Unreadable>> {
    translate(Document::parse(text).map_err(|(text, error)| Unreadable::of_text(text, &error))?, format, environment)
}

pub fn translate(
    mut document: Document,
    format: Option<Format>,
    environment: &Environment,
) -> Result<Workflow, Box<Unreadable>> {
    document.read_scalars_as(YamlVersion::V1_2);
    let format = match format.filter(|_| document.root().is_map()).map_or_else(|| detect::format(document.root()), Ok) {
        Ok(format) => format,
        Err(fault) => return Err(Unreadable::of_document(document, *fault)),
    };
    let (dialect, model) = match format {
        Format::Blocks => match blocks::unsupported_version(document.root()) {
            Some(fault) => return Err(Unreadable::of_document(document, fault)),
            None => (&blocks::DIALECT, blocks::translate(&document, environment)),
        },
        Format::Canvas => (&canvas::DIALECT, canvas::translate(&document, environment)),
        Format::Graph => {
            if let Some(error) = document.stray_tab() {
                return Err(Unreadable::of_text(document.into_text(), &error));
            }
            document.read_scalars_as(YamlVersion::V1_1);
            (&graph::DIALECT, graph::translate(&document, environment))
        }
    };
    if model.steps.len() > limits::STEPS {
        return Err(Unreadable::of_too_many("steps", limits::STEPS, document));
    }
    if model.placeholders > limits::PLACEHOLDERS {
        return Err(Unreadable::of_too_many("placeholders", limits::PLACEHOLDERS, document));
    }
    Ok(Workflow { document, dialect, model })
}

/// Refuses a workflow in a format that the host does not run, which could otherwise pass by another format's rules.
pub fn admit(workflow: Workflow, allowed: Option<&[Format]>) -> Result<Workflow, Box<Unreadable>> {
    let format = workflow.dialect.format;
    let Some(allowed) = allowed.filter(|allowed| !allowed.contains(&format)) else { return Ok(workflow) };
    let names = listed(allowed.iter().map(|format| format.name()), "and");
    let message = format!("This workflow is in the \"{}\" format, which is not taken here.", format.name());
    let finding = Finding::new(workflow.document.root().site(), message)
        .about(format.name())
        .detail(format!("the config's `formats` allows only {names}"))
        .suggest("Write it in a format that is allowed.");
    Err(Unreadable::of_document(workflow.document, Fault { flaw: Flaw::UnsupportedFormat, finding }))
}
