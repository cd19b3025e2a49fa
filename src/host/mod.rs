//! What the host says about the place where a workflow will run.

mod environment;
mod reading;
mod thresholds;
mod tool;

pub use environment::{Callable, Environment, Part, Setting};
pub use reading::OptionsError;
pub(crate) use reading::{Given, parse_value};
pub use thresholds::Thresholds;
pub use tool::Tool;
