//! Edits from JSON, with errors that name the key. A derived reader would be several times the size.

use serde_json::Value;

use super::{Edit, Place, StepRef, Symbol};
use crate::host::{Given, OptionsError};

type Read<T> = Result<T, OptionsError>;

impl Edit {
    /// Reads parsed JSON.
    pub fn from_value(value: &Value) -> Read<Self> {
        Self::read(&Given::new("edit", value))
    }

    fn read(given: &Given) -> Read<Self> {
        given.object()?;
        let (text, step) = (|key| given.required_text(key), |key| StepRef::read(&given.required(key)?));
        let place = || Ok(given.optional("place", Place::read)?.unwrap_or_default());
        let value = |key| given.value.get(key).cloned();
        Ok(match text("op")?.as_str() {
            "addStep" => Self::AddStep { step: given.required("step")?.object()?.clone().into(), place: place()? },
            "removeStep" => Self::RemoveStep { step: step("step")? },
            "moveStep" => Self::MoveStep { step: step("step")?, place: place()? },
            "setField" => Self::SetField {
                step: given.optional("step", StepRef::read)?,
                field: text("field")?,
                value: value("value"),
            },
            "setInput" => {
                let declaration = given.optional("declaration", |fields| Ok(fields.object()?.clone().into()))?;
                Self::SetInput { name: text("name")?, declaration }
            }
            "setOutputs" => Self::SetOutputs { outputs: value("outputs").unwrap_or_default() },
            "connect" => Self::Connect { from: step("from")?, to: step("to")? },
            "connectHandles" => Self::ConnectHandles {
                from: step("from")?,
                to: step("to")?,
                source_handle: given.optional("sourceHandle", Given::text)?,
                target_handle: given.optional("targetHandle", Given::text)?,
            },
            "disconnect" => Self::Disconnect { from: step("from")?, to: step("to")? },
            "disconnectHandles" => Self::DisconnectHandles {
                from: step("from")?,
                to: step("to")?,
                source_handle: given.optional("sourceHandle", Given::text)?,
                target_handle: given.optional("targetHandle", Given::text)?,
            },
            "rename" => Self::Rename { symbol: Symbol::read(&given.required("symbol")?)?, to: text("to")? },
            "replaceWords" => Self::ReplaceWords {
                path: text("path")?,
                start: given.required("start")?.count()?,
                old: text("old")?,
                new: text("new")?,
            },
            "renameKey" => Self::RenameKey { path: text("path")?, to: text("to")? },
            "append" => Self::Append { step: step("step")?, field: text("field")?, item: text("item")? },
            "replace" => Self::Replace { workflow: given.required("workflow")?.value.clone() },
            "setEnvironment" => Self::SetEnvironment { environment: value("environment").unwrap_or_default() },
            "batch" => {
                Self::Batch { edits: given.required("edits")?.items()?.iter().map(Self::read).collect::<Read<_>>()? }
            }
            _ => return Err(given.required("op")?.error("is not a known edit")),
        })
    }
}

impl<'de> serde::Deserialize<'de> for Edit {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_value(&Value::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}

impl StepRef {
    pub(crate) fn read(given: &Given) -> Read<Self> {
        let read = if given.value.is_array() { given.texts().map(Self::Path) } else { given.text().map(Self::Id) };
        read.map_err(|_| given.error("must be a step's id, or a list of ids"))
    }
}

impl Place {
    fn read(given: &Given) -> Read<Self> {
        given.only_keys(&["parent", "branch", "index"])?;
        Ok(Self {
            parent: given.optional("parent", StepRef::read)?,
            branch: given.optional("branch", Given::text)?,
            index: given.optional("index", Given::count)?,
        })
    }
}

impl Symbol {
    pub(crate) fn read(given: &Given) -> Read<Self> {
        match (
            given.optional("step", StepRef::read)?,
            given.optional("input", Given::text)?,
            given.optional("variable", Given::text)?,
        ) {
            (Some(step), None, None) => Ok(Self::Step { step }),
            (None, Some(input), None) => Ok(Self::Input { input }),
            (None, None, Some(variable)) => Ok(Self::Variable { variable, of: given.optional("of", StepRef::read)? }),
            _ => Err(given.error("must have one of the keys step, input and variable")),
        }
    }
}
