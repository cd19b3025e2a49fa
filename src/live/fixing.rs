//! Applies safe fixes in rounds, with one report for each round and not for each fix.

use rustc_hash::FxHashSet;

use super::LiveWorkflow;
use crate::edit::Edit;
use crate::report::Issue;

/// A fix can uncover another, but not without end.
pub(crate) const FIX_ROUNDS: usize = 100;

impl LiveWorkflow {
    /// Applies safe fixes until there are none left, and gives the issues that they mended.
    pub fn apply_safe_fixes(&mut self) -> Vec<Issue> {
        let mut mended = Vec::new();
        for _ in 0..FIX_ROUNDS {
            let (before, issues) = (mended.len(), std::mem::take(&mut self.report.issues));
            self.mend(issues, &mut mended);
            self.report = self.checked.report(&self.options);
            if mended.len() == before {
                break;
            }
        }
        mended
    }

    /// One round, which leaves the report as it was. Of the fixes that respell one text only the first is made, since
    /// it moves the others' words.
    pub(crate) fn mend(&mut self, issues: Vec<Issue>, mended: &mut Vec<Issue>) {
        let mut respelled = FxHashSet::default();
        for issue in issues {
            let Some(fix) = issue.fixes.iter().find(|fix| fix.safe) else { continue };
            let is_free = matches!(fix.edits[..], [Edit::Append { .. }]) || respelled.insert(issue.path.clone());
            if is_free && self.apply(&Edit::Batch { edits: fix.edits.clone() }).is_ok() {
                mended.push(issue);
            }
        }
    }
}
