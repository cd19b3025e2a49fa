//! Brings the checked workflow up to date after its text changes, redoing as little as is safe.
//!
//! | change | parsed and lowered | analysed | rules run on |
//! |---|---|---|---|
//! | inside a step, unseen by others (a prompt) | that step | its reads | that step |
//! | an edge, a new last step, or what others see of a step | that unit | all, keeping the types of paths | all, but for local checks |
//! | a step added or removed elsewhere | that step | all | all |
//! | the header | all | all | all |

use super::LiveWorkflow;
use crate::document::{Patch, Revision};
use crate::edit::EditError;
use crate::engine::{Attempt, Judged};
use crate::formats::Relowered;
use crate::rules::{Context, Ledger};
use crate::settings::Options;

/// Edits leave unused names in the table. It is rebuilt once it has twice its first size, plus this many.
const SPARE_NAMES: usize = 20_000;

impl LiveWorkflow {
    pub(super) fn write(&mut self, patch: &Patch) -> Result<(), EditError> {
        self.judged()?;
        if patch.is_empty() || self.revise(|document| document.revise(patch)) {
            return Ok(());
        }
        let document = self.judged()?.workflow.document.patched(patch).ok_or_else(EditError::unwritable)?;
        self.attempt.take_text();
        self.attempt = Attempt::of_document(document, self.options.format, &self.options);
        Ok(())
    }

    pub(super) fn replace_text(&mut self, text: &str) {
        if text != self.text() && !self.revise(|document| document.revise_text(text)) {
            // The old state goes first, so that the two are never in memory together.
            self.attempt.take_text();
            self.attempt = Attempt::of(text.to_owned(), &self.options);
        }
    }

    pub(super) fn reload(&mut self) {
        let text = self.attempt.take_text();
        self.attempt = Attempt::of(text, &self.options);
    }

    /// Says `false`, having changed nothing, if the document cannot be changed in place.
    fn revise(&mut self, change: impl FnOnce(&mut crate::document::Document) -> Option<Vec<Revision>>) -> bool {
        let Attempt::Judged(judged) = &mut self.attempt else { return false };
        let Some(revisions) = change(&mut judged.workflow.document) else { return false };
        let (model, document) = (&judged.workflow.model, &judged.workflow.document);
        let is_littered = document.is_fragmented() || model.names.count() > 2 * model.first_names + SPARE_NAMES;
        if is_littered || refresh(judged, &revisions, &self.options).is_none() {
            self.reload();
        }
        true
    }
}

fn refresh(judged: &mut Judged, revisions: &[Revision], options: &Options) -> Option<()> {
    let Judged { reader, workflow, analysis, findings, .. } = judged;
    let Relowered { steps, is_seen, is_rebound, is_renumbered } =
        Relowered::of(workflow, revisions, *reader, (options.format, &options.environment))?;
    if is_renumbered {
        analysis.redo(workflow);
        *findings = Ledger::default();
        *findings = Ledger::of(&Context::new(workflow, analysis, &options.environment, reader.reviews()));
        return Some(());
    }
    analysis.forget_reads(workflow, steps.clone());
    match is_seen {
        true => analysis.rewire(workflow, if is_rebound { steps.clone() } else { 0..0 }),
        false => analysis.resolve_again(workflow, steps.clone()),
    }
    let context = Context::new(workflow, analysis, &options.environment, reader.reviews());
    findings.refresh(&context, steps.start as u32..steps.end as u32, is_seen);
    Some(())
}
