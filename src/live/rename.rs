//! Renaming through parsed references. A rename after which any read would mean something else is refused.

use super::find::find_step;
use super::symbols::{self, Mention};
use super::{LiveWorkflow, steps};
use crate::analysis::{BindingId, Verdict};
use crate::base::text::quoted;
use crate::document::{Patch, Site, Span};
use crate::edit::{EditError, Symbol};
use crate::engine::Judged;
use crate::workflow::{Space, StepId, Usage, Workflow};

/// The words that a rename replaces, and what must hold afterwards.
pub(super) struct Renaming {
    /// None, if the name stays as it is.
    pub words: Vec<(Site, String)>,
    /// The step that is renamed, if it is a step.
    pub step: Option<StepId>,
    meanings: Vec<Option<Option<BindingId>>>,
    pub to: String,
}

impl Renaming {
    pub fn of(judged: &Judged, symbol: &Symbol, to: &str) -> Result<Self, EditError> {
        let (workflow, mentions) = (&judged.workflow, symbols::mentions(judged, symbol)?);
        let definition = mentions.iter().find(|mention| mention.defines);
        let definition =
            definition.ok_or_else(|| EditError::new("The format gives that name, so it cannot be changed."))?;
        let (old, mut words) = (workflow.node(definition.site.node).spelling().trim(), Vec::new());
        if old != to {
            refuse_taken(judged, symbol, to)?;
            words.extend(mentions.iter().map(|mention| respelled(workflow, mention, to)));
            words.extend(in_suppressions(judged, symbol, old).into_iter().map(|site| (site, to.to_owned())));
        }
        let step = definition.step.filter(|_| matches!(symbol, Symbol::Step { .. }));
        Ok(Self { words, step, meanings: meanings(judged), to: to.to_owned() })
    }

    /// Given the workflow as the rename has left it.
    pub fn confirm(&self, renamed: Option<&Judged>) -> Result<(), EditError> {
        let is_kept = |(before, after): (&Option<_>, _)| before.is_none() || before == after;
        match renamed.map(meanings) {
            Some(after) if after.len() == self.meanings.len() && self.meanings.iter().zip(&after).all(is_kept) => {
                Ok(())
            }
            _ => Err(EditError::new(format!(
                "With the name {}, some reference would no longer mean what it does.",
                quoted(&self.to)
            ))),
        }
    }
}

impl LiveWorkflow {
    pub(super) fn rename(&mut self, symbol: &Symbol, to: &str) -> Result<(), EditError> {
        let (judged, mut patch) = (self.judged()?, Patch::default());
        let renaming = Renaming::of(judged, symbol, to)?;
        for (site, new) in &renaming.words {
            patch.respell(judged.workflow.node(site.node), site.words, new)?;
        }
        self.write(&patch)?;
        renaming.confirm(self.attempt.judged())
    }
}

fn refuse_taken(judged: &Judged, symbol: &Symbol, to: &str) -> Result<(), EditError> {
    if to.is_empty() || to.trim() != to {
        return Err(EditError::new("A name cannot be empty, or start or end with a space."));
    }
    let (space, noun, owner) = match symbol {
        Symbol::Step { step } => {
            let step = find_step(judged, step)?;
            return steps::refuse_taken_id(judged, judged.workflow.step(step).scope, to, Some(step));
        }
        Symbol::Input { .. } => (Space::Input, "an input", None),
        Symbol::Variable { of: None, .. } => (Space::Variable, "a variable", None),
        Symbol::Variable { of: Some(owner), .. } => (Space::Local, "a loop variable", Some(find_step(judged, owner)?)),
    };
    let mut entries =
        judged.workflow.model.names.find(to).into_iter().flat_map(|name| judged.analysis.directory.everywhere(name));
    match entries.any(|entry| entry.space == space && (owner.is_none() || entry.via == owner)) {
        true => Err(EditError::new(format!("There is already {noun} {}.", quoted(to)))),
        false => Ok(()),
    }
}

/// In an expression, a name that is no identifier needs brackets in place of its dot.
fn respelled(workflow: &Workflow, Mention { site, read, .. }: &Mention, to: &str) -> (Site, String) {
    let text = workflow.node(site.node).spelling();
    let dotted =
        read.filter(|read| read.usage.contains(Usage::TOLERANT) && text[..read.word.start as usize].ends_with('.'));
    let Some((read, words)) = dotted.zip(site.words) else { return (*site, to.to_owned()) };
    let whole = format!("{to}{}", &text[words.end as usize..read.word.end as usize]);
    match crate::expr::can_follow_dot(&whole) {
        true => (*site, to.to_owned()),
        false => {
            (Site { words: Some(Span { start: words.start - 1, end: read.word.end }), ..*site }, format!("['{whole}']"))
        }
    }
}

fn in_suppressions(judged: &Judged, symbol: &Symbol, old: &str) -> Vec<Site> {
    let workflow = &judged.workflow;
    let keys: &[&str] = if matches!(symbol, Symbol::Step { .. }) { &["step", "subject"] } else { &["subject"] };
    let fields = workflow.suppressions().flat_map(|entry| keys.iter().filter_map(move |key| entry.get(key)));
    let names = fields.flat_map(|field| field.items().chain([field]));
    names.filter(|name| name.as_str() == Some(old)).map(|name| name.site()).collect()
}

/// For each read that has one: what it finds, where no binding is a secret.
fn meanings(Judged { workflow, analysis, .. }: &Judged) -> Vec<Option<Option<BindingId>>> {
    let resolutions =
        workflow.steps().flat_map(|(id, _)| analysis.reads(workflow, id)).map(|(_, resolution)| resolution);
    resolutions.map(|one| matches!(one.verdict, Verdict::Found | Verdict::Secret).then_some(one.source)).collect()
}
