//! Turning a report into text, one module a format.

mod concise;
mod coverage;
pub mod diff;
mod excerpt;
mod format;
mod github;
pub mod human;
pub mod json;
pub mod plan;
mod printer;
mod progress;
mod sarif;
mod step;
pub mod terminal;
mod verdict;

pub use format::{OutputFormat, Rendered, ReportFormat};
pub use printer::Printer;
pub use progress::Progress;
pub use verdict::{Verdict, full_message};
