//! What the safe fixes would change, with secrets masked.

use std::time::Duration;

use similar::TextDiff;

use crate::workspace::encoding::with_line_feeds;
use crate::workspace::{Mending, Workflow};
use crate::{Options, mask_secrets};

/// A unified diff of the text that holds the steps, which is empty if nothing differs.
pub fn of_safe_fixes(workflow: &Workflow, options: &Options, name: &str) -> (String, Mending) {
    let mut fixed = workflow.clone();
    let mending = fixed.apply_safe_fixes(options);
    let [old, new] = [workflow, &fixed].map(|version| mask_secrets(version.main_text().unwrap_or_default(), options));
    let lines = by_lines(&old, &new);
    (with_line_feeds(&lines.unified_diff().header(name, name).to_string()).to_string(), mending)
}

/// Matching lines takes time in the square of the changes. Once its time is up, the hunks get larger and stay right.
pub fn by_lines<'t>(old: &'t str, new: &'t str) -> TextDiff<'t, 't, 't, str> {
    TextDiff::configure().timeout(Duration::from_secs(1)).diff_lines(old, new)
}
