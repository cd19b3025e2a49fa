//! Edits as data. A fix is made of them, and a live workflow applies them.

mod reading;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::document::PatchError;

/// A step's id, or its ids from the top level down.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
#[serde(expecting = "must be a step's id, or a list of ids")]
#[allow(missing_docs)]
pub enum StepRef {
    Id(String),
    Path(Vec<String>),
}

impl StepRef {
    pub(crate) fn last_id(&self) -> &str {
        match self {
            Self::Id(id) => id,
            Self::Path(path) => path.last().map_or("", String::as_str),
        }
    }
}

impl From<&str> for StepRef {
    fn from(id: &str) -> Self {
        Self::Id(id.to_owned())
    }
}

/// Where in a workflow a step goes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
#[serde(deny_unknown_fields)]
pub struct Place {
    /// The container. Without one, the top level.
    pub parent: Option<StepRef>,
    /// `then` or `else`, in an `if`. The first is the default.
    pub branch: Option<String>,
    /// Among the steps that are there once the edit is made. Without one, the end.
    pub index: Option<u32>,
}

/// Something with a name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
#[allow(missing_docs)]
pub enum Symbol {
    Step {
        step: StepRef,
    },
    Input {
        input: String,
    },
    /// For a loop variable, `of` is its loop.
    Variable {
        variable: String,
        #[cfg_attr(test, ts(optional = nullable))]
        of: Option<StepRef>,
    },
}

/// One change to a workflow. A `path` is a JSON Pointer, as in an issue.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "op", rename_all = "camelCase")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Edit {
    AddStep {
        #[cfg_attr(test, ts(type = "object"))]
        step: Value,
        #[cfg_attr(test, ts(as = "Option<Place>", optional))]
        place: Place,
    },
    /// Also removes the edges to it, and takes it out of what is returned.
    RemoveStep {
        step: StepRef,
    },
    /// Into another body, it loses its edges, since none can cross.
    MoveStep {
        step: StepRef,
        place: Place,
    },
    /// Sets where a node stands on its canvas, within its container.
    PlaceStep {
        step: StepRef,
        position: [f64; 2],
    },
    /// `field` is a key, or keys joined by `/`. Without a step it is the workflow's own; without a value it is removed.
    SetField {
        step: Option<StepRef>,
        field: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional, type = "unknown"))]
        value: Option<Value>,
    },
    /// Declares an input, or changes its declaration. Without one, removes it.
    SetInput {
        name: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional, type = "object"))]
        declaration: Option<Value>,
    },
    /// The ids that a graph returns, or the template that blocks return.
    SetOutputs {
        #[cfg_attr(test, ts(type = "unknown"))]
        outputs: Value,
    },
    /// Makes `to` wait for `from`.
    Connect {
        from: StepRef,
        to: StepRef,
    },
    /// The same on a canvas, between two handles.
    #[serde(rename_all = "camelCase")]
    ConnectHandles {
        from: StepRef,
        to: StepRef,
        #[cfg_attr(test, ts(optional = nullable))]
        source_handle: Option<String>,
        #[cfg_attr(test, ts(optional = nullable))]
        target_handle: Option<String>,
    },
    /// Removes every edge from one step to the other.
    Disconnect {
        from: StepRef,
        to: StepRef,
    },
    /// Only those at the handles that are given.
    #[serde(rename_all = "camelCase")]
    DisconnectHandles {
        from: StepRef,
        to: StepRef,
        #[cfg_attr(test, ts(optional = nullable))]
        source_handle: Option<String>,
        #[cfg_attr(test, ts(optional = nullable))]
        target_handle: Option<String>,
    },
    /// With every reference to it.
    Rename {
        symbol: Symbol,
        to: String,
    },
    /// Replaces `old`, which must stand at `start` (UTF-16 units) of the text at `path`.
    ReplaceWords {
        path: String,
        start: u32,
        old: String,
        new: String,
    },
    RenameKey {
        path: String,
        to: String,
    },
    /// Adds to a list of a step, which it makes if there is none.
    Append {
        step: StepRef,
        field: String,
        item: String,
    },
    /// The whole text; or a value, which is written into the present text as a difference.
    Replace {
        #[cfg_attr(test, ts(type = "string | object"))]
        workflow: Value,
    },
    SetEnvironment {
        #[cfg_attr(test, ts(type = "Environment"))]
        environment: Value,
    },
    /// All of them, or none.
    Batch {
        edits: Vec<Edit>,
    },
}

/// Why an edit cannot be made, or a question cannot be answered.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EditError(String);

impl EditError {
    pub(crate) fn new(message: impl AsRef<str>) -> Self {
        Self(crate::base::text::capitalized(message.as_ref()))
    }

    pub(crate) fn lies_in_no_other() -> Self {
        Self::new("A node lies in no other; to move it on the canvas, set its `position`.")
    }

    pub(crate) fn no_such_handle() -> Self {
        Self::new("One of the two nodes has no such handle.")
    }

    pub(crate) fn unwritable() -> Self {
        Self::new("That value cannot be written into this text.")
    }
}

impl From<PatchError> for EditError {
    fn from(error: PatchError) -> Self {
        Self::new(error.to_string())
    }
}

impl std::fmt::Display for EditError {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(&self.0)
    }
}

impl std::error::Error for EditError {}
