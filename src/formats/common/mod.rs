//! What several formats do alike.

pub mod completing;
pub mod drawn;
pub mod editing;
pub mod fields;
pub mod forms;
pub mod guards;
pub mod json_schema;
pub mod nested;
pub mod paths;
pub mod plan;
pub mod positions;
pub mod reviews;
pub mod settings;
pub mod values;
pub mod words;

use crate::base::text::quoted;
use crate::document::{Document, YamlVersion};
use crate::workflow::Unreadable;

/// For the formats whose steps go by their ids.
pub fn step_title(id: Option<&str>) -> String {
    id.map_or_else(|| "an unnamed step".to_owned(), |id| format!("step {}", quoted(id)))
}

/// For the formats whose engines are written in Python.
pub fn read_as_pyyaml(mut document: Document) -> Result<Document, Box<Unreadable>> {
    if let Some(error) = document.stray_tab() {
        return Err(Unreadable::of_text(document.into_text(), &error));
    }
    document.read_scalars_as(YamlVersion::V1_1);
    Ok(document)
}
