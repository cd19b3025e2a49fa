//! Edits as data.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::document::NodeId;
use crate::text::quoted;
use crate::workflow::{StepId, Workflow};

/// A step's id, or its ids from the top level down.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
#[allow(missing_docs)]
pub enum StepRef {
    Id(String),
    Path(Vec<String>),
}

/// One change to a workflow.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "op", rename_all = "camelCase")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Edit {
    /// Makes `to` wait for `from`.
    Connect {
        from: StepRef,
        to: StepRef,
    },
    Disconnect {
        from: StepRef,
        to: StepRef,
    },
}

/// Why an edit cannot be made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EditError(String);

impl EditError {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }
}

impl std::fmt::Display for EditError {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(&self.0)
    }
}

impl std::error::Error for EditError {}

impl StepRef {
    fn find(&self, workflow: &Workflow) -> Result<StepId, EditError> {
        let (id, path) = match self {
            Self::Id(id) => (id.as_str(), None),
            Self::Path(path) => (path.last().map_or("", String::as_str), Some(path)),
        };
        let named = workflow.steps().map(|(step, _)| step).filter(|&step| workflow.id_of(step) == Some(id));
        let mut found = named.filter(|&step| path.is_none_or(|path| workflow.path_of(step) == *path));
        match (found.next(), found.next()) {
            (Some(step), None) => Ok(step),
            (None, _) => Err(EditError(format!("There is no step {}.", quoted(id)))),
            _ => Err(EditError(format!("Several steps are called {}; name one by its path.", quoted(id)))),
        }
    }
}

impl Edit {
    /// The node to change, and its new value.
    pub(super) fn plan(&self, workflow: &Workflow) -> Result<(NodeId, Value), EditError> {
        let (Self::Connect { from, to } | Self::Disconnect { from, to }) = self;
        let (from, to) = (from.find(workflow)?, to.find(workflow)?);
        if workflow.step(from).scope != workflow.step(to).scope {
            return Err(EditError::new("Steps on different levels cannot be connected."));
        }
        if workflow.scope(workflow.step(to).scope).ordered {
            return Err(EditError::new("Blocks run in the order they are written, and have no connections."));
        }
        let (node, id) = (workflow.step(to).node, Value::from(workflow.id_of(from)));
        let mut step = workflow.node(node).to_value();
        let mut waits_for = step["depends_on"].as_array().cloned().unwrap_or_default();
        match self {
            Self::Connect { .. } => waits_for.extend((!waits_for.contains(&id)).then_some(id)),
            Self::Disconnect { .. } => waits_for.retain(|other| *other != id),
        }
        match (step.as_object_mut(), waits_for.is_empty()) {
            (Some(fields), true) => drop(fields.shift_remove("depends_on")),
            _ => step["depends_on"] = waits_for.into(),
        }
        Ok((node, step))
    }
}
