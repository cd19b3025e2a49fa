//! Brings the checked workflow up to date after its text changes, redoing as little as is safe.
//!
//! | change | parsed and translated | analysed | rules run on |
//! |---|---|---|---|
//! | inside a step, unseen by others (a prompt) | that step | its reads | that step |
//! | one step's edges | that step | order, and the reads that can reach across them | all, but for local checks |
//! | inside a step (a guard, a variable) | that step | all | all, but for local checks |
//! | anything else | all | all | all |

use super::LiveWorkflow;
use crate::base::limits;
use crate::document::{Graft, Patch};
use crate::edit::EditError;
use crate::engine::{Attempt, Judged};
use crate::formats::editing;
use crate::rules::Context;
use crate::settings::Options;
use crate::workflow::{Roles, ScopeId, Step, StepId};

impl LiveWorkflow {
    pub(super) fn write(&mut self, patch: &Patch) -> Result<(), EditError> {
        let (judged, Some(extent)) = (self.judged()?, patch.extent()) else { return Ok(()) };
        let graft = |step| Some((step, judged.workflow.document.graft_for(judged.workflow.step(step).node, patch)?));
        if let Some((step, graft)) = step_around(judged, extent.range()).and_then(graft)
            && self.graft(step, &graft)
        {
            return Ok(());
        }
        let document = self.judged()?.workflow.document.patched(patch).ok_or_else(EditError::unwritable)?;
        self.attempt.take_text();
        self.attempt = Attempt::of_document(document, &self.options);
        Ok(())
    }

    pub(super) fn replace_text(&mut self, text: &str) {
        if text == self.text() {
            return;
        }
        if !self
            .attempt
            .judged()
            .and_then(|judged| graft_between(judged, text))
            .is_some_and(|(step, graft)| self.graft(step, &graft))
        {
            // The old state goes first, so that the two are never in memory together.
            self.attempt.take_text();
            self.attempt = Attempt::of(text.to_owned(), &self.options);
        }
    }

    pub(super) fn reload(&mut self) {
        let text = self.attempt.take_text();
        self.attempt = Attempt::of(text, &self.options);
    }

    /// Says `false`, having changed nothing, if the document must be read anew.
    fn graft(&mut self, step: StepId, graft: &Graft) -> bool {
        let Attempt::Judged(judged) = &mut self.attempt else { return false };
        if !editing::keeps_format(judged.workflow.node(judged.workflow.step(step).node), graft.root()) {
            return false;
        }
        judged.workflow.document.graft(graft);
        let model = &judged.workflow.model;
        let is_littered =
            judged.workflow.document.is_fragmented() || model.names.count() > 2 * model.first_names + 20_000;
        if is_littered
            || !refresh(judged, step, &self.options)
            || judged.workflow.model.placeholders > limits::PLACEHOLDERS
        {
            self.reload();
        }
        true
    }
}

fn refresh(Judged { workflow, analysis, findings }: &mut Judged, step: StepId, options: &Options) -> bool {
    let Some((steps, old)) = editing::retranslate(workflow, step, &options.environment) else { return false };
    let pairs = || steps.clone().map(StepId).zip(&old);
    let is_alike = pairs().all(|(id, old)| workflow.step(id).offers_the_same_as(old));
    let rewired: Vec<_> = pairs().filter(|&(id, old)| !workflow.step(id).waits_as(old)).map(|(id, _)| id).collect();
    let is_unseen = is_alike && rewired.is_empty() && old.iter().all(Step::has_fixed_types);
    match rewired[..] {
        _ if is_unseen => pairs().for_each(|(id, old)| analysis.resolve_again(workflow, id, old.reads.len())),
        [only] if is_alike => {
            pairs().for_each(|(id, old)| analysis.resolve_again(workflow, id, old.reads.len()));
            analysis.rewire(workflow, only);
        }
        _ => analysis.redo(workflow),
    }
    findings.refresh(&Context::new(workflow, analysis, &options.environment), steps, !is_unseen);
    true
}

/// The innermost step whose text holds these bytes.
fn step_around(Judged { workflow, .. }: &Judged, bytes: std::ops::Range<usize>) -> Option<StepId> {
    let holder = |scope: ScopeId| {
        let steps = &workflow.scope(scope).steps;
        let steps = &steps
            [..steps.len() - usize::from(steps.last().is_some_and(|&last| workflow.step(last).is(Roles::HIDDEN)))];
        let before =
            steps.partition_point(|&step| workflow.node(workflow.step(step).node).span().start as usize <= bytes.start);
        let step = *steps.get(before.checked_sub(1)?)?;
        (bytes.end <= workflow.document.region(workflow.step(step).node)?.end as usize).then_some(step)
    };
    std::iter::successors(holder(ScopeId::TOP), |&step| {
        workflow.step(step).bodies.iter().find_map(|&body| holder(body))
    })
    .last()
}

/// If all that differs lies in one step.
fn graft_between(judged: &Judged, text: &str) -> Option<(StepId, Graft)> {
    const CHUNK: usize = 256;
    let document = &judged.workflow.document;
    let (old, new) = (document.text().as_bytes(), text.as_bytes());
    let start = old.chunks_exact(CHUNK).zip(new.chunks_exact(CHUNK)).take_while(|(a, b)| a == b).count() * CHUNK;
    let start = start + old[start..].iter().zip(&new[start..]).take_while(|(a, b)| a == b).count();
    let (old, new) = (&old[start..], &new[start..]);
    let tail = old.rchunks_exact(CHUNK).zip(new.rchunks_exact(CHUNK)).take_while(|(a, b)| a == b).count() * CHUNK;
    let tail = tail + old.iter().rev().skip(tail).zip(new.iter().rev().skip(tail)).take_while(|(a, b)| a == b).count();
    let step = step_around(judged, start..document.text().len() - tail)?;
    let node = judged.workflow.step(step).node;
    let region = document.region(node)?.range();
    let changed = text.get(region.start..text.len() - (document.text().len() - region.end))?;
    Some((step, document.parse_graft(node, changed)?))
}
