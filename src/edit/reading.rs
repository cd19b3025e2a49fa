//! Edits from JSON, with errors that name the key.

use serde::{Deserialize, Deserializer};
use serde_json::{Map, Value};

use super::{Edit, Place, StepRef, Symbol};
use crate::host::{OptionsError, read};

impl Edit {
    /// Reads parsed JSON.
    pub fn from_value(value: &Value) -> Result<Self, OptionsError> {
        let mut read = read("edit", value).map(|Read(edit)| edit)?;
        heed_handles(&mut read, value);
        Ok(read)
    }
}

/// A `disconnect` that names a handle must not take away the edges at the others.
fn heed_handles(edit: &mut Edit, written: &Value) {
    let handles = ["sourceHandle", "targetHandle"].map(|key| written[key].as_str().map(str::to_owned));
    *edit = match (&mut *edit, handles) {
        (Edit::Batch { edits }, _) => {
            return edits.iter_mut().enumerate().for_each(|(at, edit)| heed_handles(edit, &written["edits"][at]));
        }
        (_, [None, None]) => return,
        (Edit::Connect { from, to }, [source_handle, target_handle]) => {
            Edit::ConnectHandles { from: from.clone(), to: to.clone(), source_handle, target_handle }
        }
        (Edit::Disconnect { from, to }, [source_handle, target_handle]) => {
            Edit::DisconnectHandles { from: from.clone(), to: to.clone(), source_handle, target_handle }
        }
        _ => return,
    };
}

impl<'v> Deserialize<'v> for Edit {
    fn deserialize<D: Deserializer<'v>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_value(&Value::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}

#[derive(Deserialize)]
#[serde(transparent)]
struct Read(#[serde(with = "WrittenEdit")] Edit);

/// [`Edit`] once more, without its `tag`: with one, serde reads a copy, and an error no longer knows its key.
#[derive(Deserialize)]
#[serde(remote = "Edit", rename = "Operation", rename_all = "camelCase", rename_all_fields = "camelCase")]
enum WrittenEdit {
    AddStep {
        #[serde(deserialize_with = "object")]
        step: Value,
        #[serde(default)]
        place: Place,
    },
    RemoveStep {
        step: StepRef,
    },
    MoveStep {
        step: StepRef,
        #[serde(default)]
        place: Place,
    },
    PlaceStep {
        step: StepRef,
        position: [f64; 2],
    },
    SetField {
        step: Option<StepRef>,
        field: String,
        #[serde(default, deserialize_with = "present")]
        value: Option<Value>,
    },
    SetInput {
        name: String,
        #[serde(default, deserialize_with = "optional_object")]
        declaration: Option<Value>,
    },
    SetOutputs {
        #[serde(default)]
        outputs: Value,
    },
    Connect {
        from: StepRef,
        to: StepRef,
    },
    ConnectHandles {
        from: StepRef,
        to: StepRef,
        source_handle: Option<String>,
        target_handle: Option<String>,
    },
    Disconnect {
        from: StepRef,
        to: StepRef,
    },
    DisconnectHandles {
        from: StepRef,
        to: StepRef,
        source_handle: Option<String>,
        target_handle: Option<String>,
    },
    Rename {
        symbol: Symbol,
        to: String,
    },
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
    Append {
        step: StepRef,
        field: String,
        item: String,
    },
    Replace {
        workflow: Value,
    },
    SetEnvironment {
        #[serde(default)]
        environment: Value,
    },
    Batch {
        #[serde(deserialize_with = "edits")]
        edits: Vec<Edit>,
    },
}

fn object<'v, D: Deserializer<'v>>(deserializer: D) -> Result<Value, D::Error> {
    Map::deserialize(deserializer).map(Value::Object)
}

fn optional_object<'v, D: Deserializer<'v>>(deserializer: D) -> Result<Option<Value>, D::Error> {
    object(deserializer).map(Some)
}

fn present<'v, D: Deserializer<'v>>(deserializer: D) -> Result<Option<Value>, D::Error> {
    Value::deserialize(deserializer).map(Some)
}

fn edits<'v, D: Deserializer<'v>>(deserializer: D) -> Result<Vec<Edit>, D::Error> {
    Ok(Vec::deserialize(deserializer)?.into_iter().map(|Read(edit)| edit).collect())
}

#[derive(Deserialize)]
struct WrittenSymbol {
    step: Option<StepRef>,
    input: Option<String>,
    variable: Option<String>,
    of: Option<StepRef>,
}

impl<'v> Deserialize<'v> for Symbol {
    fn deserialize<D: Deserializer<'v>>(deserializer: D) -> Result<Self, D::Error> {
        let WrittenSymbol { step, input, variable, of } = WrittenSymbol::deserialize(deserializer)?;
        match (step, input, variable) {
            (Some(step), None, None) => Ok(Self::Step { step }),
            (None, Some(input), None) => Ok(Self::Input { input }),
            (None, None, Some(variable)) => Ok(Self::Variable { variable, of }),
            _ => Err(serde::de::Error::custom("must have one of the keys step, input and variable")),
        }
    }
}
