//! Where the result is saved.

use std::collections::HashMap;
use std::fmt;
use std::sync::{Mutex, PoisonError};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{CallbackError, StepAnswer};

/// What a store is given to keep.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct StepRecord {
    /// The run that it belongs to.
    pub task_id: String,
    /// The validation step saves under [`StepRecord::WORKFLOW_RESULT`].
    pub step_name: String,
    /// Its place among the records of a run: 8 for the validation step.
    pub step_order: u32,
    /// The assembled result.
    pub output: Value,
}

impl StepRecord {
    /// The `step_name` of the validation step's record.
    pub const WORKFLOW_RESULT: &str = "workflow-result";
}

/// Keeps one record for each task and step name.
pub trait ResultStore {
    /// Replaces the record of the same task and step name, if there is one.
    fn save(&self, record: &StepRecord) -> Result<(), CallbackError>;
}

/// A store that lasts as long as the value does. Threads may share it.
#[derive(Debug, Default)]
pub struct MemoryStore(Mutex<HashMap<(String, String), StepRecord>>);

impl MemoryStore {
    /// The record that was last saved under these names.
    pub fn get(&self, task_id: &str, step_name: &str) -> Option<StepRecord> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).get(&(task_id.into(), step_name.into())).cloned()
    }
}

impl ResultStore for MemoryStore {
    fn save(&self, record: &StepRecord) -> Result<(), CallbackError> {
        let key = (record.task_id.clone(), record.step_name.clone());
        self.0.lock().unwrap_or_else(PoisonError::into_inner).insert(key, record.clone());
        Ok(())
    }
}

/// The step ran, but its record could not be saved.
#[derive(Debug)]
#[non_exhaustive]
pub struct ResultStoreError {
    /// What the store said.
    pub cause: CallbackError,
    /// The whole answer, so that the work is not lost.
    pub result: Box<StepAnswer>,
}

impl fmt::Display for ResultStoreError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("the result could not be saved")
    }
}

impl std::error::Error for ResultStoreError {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        Some(&*self.cause)
    }
}
