//! Applies safe fixes in rounds, with one report for each round and not for each fix.

use super::patching::patch_for;
use crate::document::Patch;
use crate::engine::Judged;
use crate::live::LiveWorkflow;
use crate::report::{Extent, Fix, Issue};

/// A fix can uncover another, but not without end.
pub(crate) const FIX_ROUNDS: usize = 100;

impl LiveWorkflow {
    /// Applies safe fixes until there are none left, and gives the issues that they mended.
    pub fn apply_safe_fixes(&mut self) -> Vec<Issue> {
        let mut mended = Vec::new();
        for _ in 0..FIX_ROUNDS {
            let before = mended.len();
            self.mend(self.attempt.verdict(&self.options, Extent::Unabridged).0.issues, &mut mended);
            if mended.len() == before {
                break;
            }
        }
        if !mended.is_empty() {
            self.report = self.attempt.report(&self.options);
        }
        mended
    }

    /// One round, which leaves the report as it was. Its fixes are written together, so that the text is read once, and
    /// an alias whose anchor gets the same fix stays an alias. One that is in another's way waits for the next round.
    pub(crate) fn mend(&mut self, issues: Vec<Issue>, mended: &mut Vec<Issue>) {
        let (Some(judged), mut patch) = (self.attempt.judged(), Patch::default()) else { return };
        let is_taken = |issue: &Issue| {
            let own = issue.fixes.iter().find(|fix| fix.safe).and_then(|fix| patch_of(judged, fix));
            own.is_some_and(|own| patch.merge(own))
        };
        let taken: Vec<_> = issues.into_iter().filter(is_taken).collect();
        if self.write(&patch).is_ok() {
            mended.extend(taken);
        }
    }
}

/// A fix's edits all speak of the text as the report saw it.
fn patch_of(judged: &Judged, fix: &Fix) -> Option<Patch> {
    let mut patch = Patch::default();
    fix.edits.iter().all(|edit| patch_for(judged, edit).is_ok_and(|part| patch.merge(part))).then_some(patch)
}
