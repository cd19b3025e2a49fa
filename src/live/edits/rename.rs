//! Renaming through parsed references. A rename after which any read would mean something else is refused.

use super::steps;
use crate::analysis::{BindingId, Verdict};
use crate::base::text::{quoted, squeezed};
use crate::document::{Patch, Site, Span};
use crate::edit::{EditError, Symbol};
use crate::engine::Judged;
use crate::formats::Spelling;
use crate::live::LiveWorkflow;
use crate::live::find::find_step;
use crate::live::queries::symbols::{self, Mention};
use crate::workflow::{Space, StepId};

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
            words.extend(mentions.iter().map(|mention| respelled(judged, mention, to)));
            words.sort_by_key(|(site, _)| (site.node, site.words));
            words.dedup();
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
            return match symbols::label_as_name(&judged.workflow, step) {
                Some(_) => refuse_taken_label(judged, step, to),
                None => steps::refuse_taken_id(&judged.workflow, judged.workflow.scope_of(step), to, Some(step)),
            };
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

fn refuse_taken_label(Judged { workflow, .. }: &Judged, step: StepId, label: &str) -> Result<(), EditError> {
    let folded = workflow.semantics().folds_names.then(|| squeezed(label));
    let is_same = |known: &str| known == label || folded.as_ref().is_some_and(|folded| squeezed(known) == *folded);
    let mut results = workflow.steps().filter(|&(other, _)| other != step).flat_map(|(_, other)| &other.bindings);
    match results.any(|binding| binding.space == Space::Result && is_same(workflow.spell(binding.name))) {
        true => Err(EditError::new(format!("There is already a step {}.", quoted(label)))),
        false => Ok(()),
    }
}

/// A name that cannot be written is written all the same, and [`Renaming::confirm`] then refuses it.
fn respelled(
    Judged { workflow, reader, .. }: &Judged,
    Mention { site, read, .. }: &Mention,
    to: &str,
) -> (Site, String) {
    let (text, Some((read, words))) = (workflow.node(site.node).spelling(), read.zip(site.words)) else {
        return (*site, to.to_owned());
    };
    // The name may be only the stem of the word that is read.
    let end = if words.start == read.word.start { read.word.end.max(words.end) } else { words.end };
    let (whole, before) = (format!("{to}{}", &text[words.end as usize..end as usize]), &text[..words.start as usize]);
    if let Some(quote) = before.chars().next_back().filter(|last| "'\"`".contains(*last)) {
        return (*site, reader.editor().quote(to, quote));
    }
    let at = |start: u32| Site { words: Some(Span { start, end }), ..*site };
    match reader.editor().spell(workflow, read, &whole, before.ends_with('.')) {
        Spelling::AsItIs | Spelling::Impossible => (*site, to.to_owned()),
        Spelling::Other(spelled) => (at(words.start), spelled),
        Spelling::Bracketed(spelled) => (at(words.start - u32::from(!before.ends_with("?."))), spelled),
    }
}

fn in_suppressions(judged: &Judged, symbol: &Symbol, old: &str) -> Vec<Site> {
    let workflow = &judged.workflow;
    let is_id = matches!(symbol, Symbol::Step { step } if step.last_id() == old);
    let keys: &[&str] = if is_id { &["step", "subject"] } else { &["subject"] };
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
