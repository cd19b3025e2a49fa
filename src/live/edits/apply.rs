//! Makes each sort of edit, whole or not at all.

use serde_json::Value;

use super::patching::patch_for;
use crate::edit::{Edit, EditError};
use crate::host::Environment;
use crate::live::LiveWorkflow;

/// What it takes to undo any edits.
struct Snapshot {
    text: String,
    environment: Option<Environment>,
}

impl LiveWorkflow {
    pub(in crate::live) fn apply(&mut self, edit: &Edit) -> Result<(), EditError> {
        if !matches!(edit, Edit::Batch { .. } | Edit::Rename { .. }) {
            return self.apply_part(edit);
        }
        let before = self.snapshot(edit);
        self.apply_part(edit).inspect_err(|_| self.restore(before))
    }

    /// Asks a question of the workflow as it would be after an edit.
    pub(in crate::live) fn trying<T>(&mut self, edit: &Edit, ask: impl FnOnce(&Self) -> T) -> Result<T, EditError> {
        let before = self.snapshot(edit);
        let answer = self.apply_part(edit).map(|()| ask(self));
        self.restore(before);
        answer
    }

    fn snapshot(&self, edit: &Edit) -> Snapshot {
        Snapshot {
            text: self.text().to_owned(),
            environment: sets_environment(edit).then(|| self.options.environment.clone()),
        }
    }

    fn restore(&mut self, Snapshot { text, environment }: Snapshot) {
        self.replace_text(&text);
        if let Some(environment) = environment {
            self.options.environment = environment;
            self.reload();
        }
    }

    fn apply_part(&mut self, edit: &Edit) -> Result<(), EditError> {
        match edit {
            Edit::Batch { edits } => return edits.iter().try_for_each(|edit| self.apply_part(edit)),
            Edit::Rename { symbol, to } => return self.rename(symbol, to),
            Edit::SetEnvironment { environment } => {
                self.options.environment =
                    Environment::from_value(environment).map_err(|error| EditError::new(format!("The {error}.")))?;
                self.reload();
            }
            Edit::Replace { workflow: Value::String(text) } => self.replace_text(text),
            Edit::Replace { workflow } if self.attempt.judged().is_none() => self.replace_text(&workflow.to_string()),
            _ => self.write(&patch_for(self.judged()?, edit)?)?,
        }
        Ok(())
    }
}

fn sets_environment(edit: &Edit) -> bool {
    matches!(edit, Edit::SetEnvironment { .. })
        || matches!(edit, Edit::Batch { edits } if edits.iter().any(sets_environment))
}
