//! A workflow that is being edited.

mod edit;
mod outline;

pub use edit::{Edit, EditError, StepRef};
pub use outline::{EdgeKind, Outline, OutlineEdge, OutlineInput, OutlineStep};
use serde_json::Value;

use crate::check::Checked;
use crate::options::Options;
use crate::report::Report;

/// Holds a workflow's text, and keeps its report current through edits.
#[derive(Clone)]
pub struct LiveWorkflow {
    checked: Checked,
    options: Options,
}

impl LiveWorkflow {
    /// Any text will do. One that cannot be read has a report that says so.
    pub fn new(text: &str, options: Options) -> Self {
        Self { checked: Checked::of(text.to_owned(), &options), options }
    }

    /// What [`validate`](crate::validate) would say of [`text`](Self::text).
    pub fn report(&self) -> Report {
        self.checked.report(&self.options)
    }

    /// The author's own text, with only the edited parts changed.
    pub fn text(&self) -> &str {
        self.checked.text()
    }

    /// The workflow as a value, or null if it cannot be read.
    pub fn workflow(&self) -> Value {
        self.checked.judged().map_or(Value::Null, |judged| judged.workflow.document.root().to_value())
    }

    /// The steps and edges, for drawing.
    pub fn outline(&self) -> Outline {
        self.checked.judged().map(Outline::of).unwrap_or_default()
    }

    /// An edit that cannot be made changes nothing.
    pub fn edit(&mut self, edit: &Edit) -> Result<(), EditError> {
        let judged =
            self.checked.judged().ok_or_else(|| EditError::new("The text cannot be read, so it cannot be edited."))?;
        let (node, value) = edit.plan(&judged.workflow)?;
        let text = judged.workflow.document.rewritten(node, &value);
        self.checked =
            Checked::of(text.ok_or_else(|| EditError::new("That cannot be written into this text."))?, &self.options);
        Ok(())
    }
}
