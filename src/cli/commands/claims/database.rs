//! Results in an SQLite file.

use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::claims::{CallbackError, ResultStore, StepRecord};
use rusqlite::{Connection, ErrorCode, OpenFlags, OptionalExtension, Transaction, TransactionBehavior};
use serde::Serialize;
use serde_json::value::RawValue;

/// "FVET"
const APPLICATION_ID: i32 = 0x4656_4554;
const VERSION: i32 = 1;
/// How long to wait for another process's transaction.
const PATIENCE: Duration = Duration::from_secs(30);
const NOT_OURS: &str = "it is not a flowvet database";

const SCHEMA: &str = "CREATE TABLE step_results (
    task_id    TEXT    NOT NULL,
    step_name  TEXT    NOT NULL,
    step_order INTEGER NOT NULL,
    output     TEXT    NOT NULL,
    saved_at   TEXT    NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ', 'now')),
    PRIMARY KEY (task_id, step_name)
)";

/// A file that is opened only when it is needed.
pub struct Database(pub PathBuf);

/// A record whose output is passed on as it was saved, however deeply it nests.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct SavedRecord {
    task_id: String,
    step_name: &'static str,
    step_order: u32,
    output: Box<RawValue>,
}

impl ResultStore for Database {
    fn save(&self, record: &StepRecord) -> Result<(), CallbackError> {
        write(&self.0, record).map_err(in_plain_words)
    }
}

impl Database {
    /// Never creates the file.
    pub fn result_of(&self, task_id: &str) -> Result<Option<SavedRecord>, CallbackError> {
        read(&self.0, task_id).map_err(in_plain_words)
    }
}

fn write(path: &Path, record: &StepRecord) -> Result<(), CallbackError> {
    let output = record.output.to_string();
    let mut connection = open(path, OpenFlags::SQLITE_OPEN_CREATE)?;
    // The write lock comes first, so that of two processes that find the file empty only one makes the table.
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    if !has_schema(&transaction)? {
        transaction.execute_batch(SCHEMA)?;
        transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
        transaction.pragma_update(None, "user_version", VERSION)?;
    }
    transaction.execute(
        "INSERT OR REPLACE INTO step_results (task_id, step_name, step_order, output) VALUES (?1, ?2, ?3, ?4)",
        (&record.task_id, &record.step_name, record.step_order, output),
    )?;
    Ok(transaction.commit()?)
}

fn read(path: &Path, task_id: &str) -> Result<Option<SavedRecord>, CallbackError> {
    if !path.try_exists()? {
        return Err("there is no such file".into());
    }
    let mut connection = open(path, OpenFlags::empty())?;
    let transaction = connection.transaction()?;
    if !has_schema(&transaction)? {
        return Ok(None);
    }
    let step_name = StepRecord::WORKFLOW_RESULT;
    let query = "SELECT step_order, output FROM step_results WHERE task_id = ?1 AND step_name = ?2";
    let row = transaction.query_row(query, (task_id, step_name), |row| Ok((row.get(0)?, row.get(1)?))).optional()?;
    let Some((step_order, output)) = row else { return Ok(None) };
    let output = RawValue::from_string(output).map_err(|error| format!("the saved output is not JSON: {error}"))?;
    Ok(Some(SavedRecord { task_id: task_id.to_owned(), step_name, step_order, output }))
}

fn open(path: &Path, flags: OpenFlags) -> Result<Connection, CallbackError> {
    match path.metadata() {
        Ok(file) if file.is_dir() => return Err("it is a folder".into()),
        // SQLite takes a file of one byte for an empty one, and would overwrite it.
        Ok(file) if file.len() == 1 => return Err(NOT_OURS.into()),
        _ => {}
    }
    // Absolute, so that `:memory:` and `file:…` are names like any other. A reader asks to write too, where it may,
    // since it has to roll back what a killed writer left.
    let connection =
        Connection::open_with_flags(std::path::absolute(path)?, flags | OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    connection.busy_timeout(PATIENCE)?;
    Ok(connection)
}

/// False for an empty database, and an error for any but this version's.
fn has_schema(transaction: &Transaction) -> Result<bool, CallbackError> {
    let number = |query| transaction.query_row(query, (), |row| row.get::<_, i32>(0));
    match (number("PRAGMA application_id")?, number("PRAGMA user_version")?) {
        (APPLICATION_ID, VERSION) => Ok(true),
        (APPLICATION_ID, version) if version > VERSION => {
            Err(format!("a newer flowvet made it: its format is version {version}, and this one knows {VERSION}")
                .into())
        }
        (0, 0) if number("SELECT count(*) FROM sqlite_schema")? == 0 => Ok(false),
        _ => Err(NOT_OURS.into()),
    }
}

fn in_plain_words(error: CallbackError) -> CallbackError {
    match error.downcast_ref().and_then(rusqlite::Error::sqlite_error_code) {
        Some(ErrorCode::NotADatabase) => NOT_OURS.into(),
        Some(ErrorCode::CannotOpen) => "it cannot be opened; check that its folder exists, and its permissions".into(),
        _ => error,
    }
}
