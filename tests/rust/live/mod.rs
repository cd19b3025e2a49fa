//! Live editing, through the public API.

mod canvases;
mod command_line;
mod edits;
mod fixes;
mod packages;
mod preservation;
mod properties;
mod questions;
mod scalars;
mod sessions;
mod suppressions;

use flowvet::{Edit, LiveWorkflow};
use serde_json::Value;

fn open(text: &str) -> LiveWorkflow {
    LiveWorkflow::new(text, crate::support::neurosurfer_options())
}

fn edit(json: Value) -> Edit {
    Edit::from_value(&json).unwrap()
}
