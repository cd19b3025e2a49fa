//! What one `check` left out: the files that it passed over, and what it could not check in the others.

use std::collections::BTreeMap;

use crate::base::text::counted;
use crate::workspace::{Doubt, PassedOver};

use super::terminal::printable;

#[derive(Default)]
pub struct Coverage {
    passed_over: usize,
    /// Those that may be workflows, by name.
    pub doubtful: Vec<(String, Doubt)>,
    /// The entries of the reports' `unchecked`, each with its number of workflows.
    unchecked: BTreeMap<String, usize>,
}

impl Coverage {
    pub fn pass_over(&mut self, PassedOver { path, doubt }: PassedOver) {
        self.passed_over += 1;
        self.doubtful.extend(doubt.map(|doubt| (path.display().to_string(), doubt)));
    }

    pub fn add_unchecked(&mut self, parts: Vec<String>) {
        parts.into_iter().for_each(|part| *self.unchecked.entry(part).or_default() += 1);
    }

    /// How many files were passed over, if any were.
    pub fn count(&self) -> Option<String> {
        let files = counted(self.passed_over, "file");
        match (self.passed_over, self.doubtful.len()) {
            (0, _) => None,
            (_, 0) => Some(format!("Passed over {files} with no sign of a workflow.")),
            (1, _) => Some(format!("Passed over {files}, which may be a workflow.")),
            (_, 1) => Some(format!("Passed over {files}, of which 1 may be a workflow.")),
            (_, doubtful) => Some(format!("Passed over {files}, of which {doubtful} may be workflows.")),
        }
    }

    /// The count, with a line for each doubtful file.
    pub fn listing(&self) -> Option<String> {
        let mut text = self.count()?;
        if !self.doubtful.is_empty() {
            text.push_str(" To check a file, name it, or add it to `include` in flowvet.toml.");
        }
        text.extend(self.doubtful.iter().map(|(name, doubt)| format!("\n  {}: {doubt}", printable(name))));
        Some(text)
    }

    /// For the formats that do not say so with each report.
    pub fn unchecked(&self) -> Option<String> {
        let parts = self.unchecked.iter().map(|(part, &count)| format!("{part} in {}", counted(count, "workflow")));
        let parts: Vec<_> = parts.collect();
        (!parts.is_empty()).then(|| printable(&format!("Not checked: {}.", parts.join(", "))))
    }
}
