//! What several formats do alike.

pub mod drawn;
pub mod editing;
pub mod fields;
pub mod forms;
pub mod guards;
pub mod json_schema;
pub mod lowering;
pub mod nested;
pub mod plan;
pub mod words;

use crate::base::text::quoted;

/// For the formats whose steps go by their ids.
pub fn step_title(id: Option<&str>) -> String {
    id.map_or_else(|| "an unnamed step".to_owned(), |id| format!("step {}", quoted(id)))
}
