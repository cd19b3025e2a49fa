//! Renaming through parsed references. A rename after which any read would mean something else is refused.

use super::draft::Draft;
use super::find::find_step;
use super::symbols::{self, Mention};
use super::{LiveWorkflow, steps};
use crate::analysis::{BindingId, Verdict};
use crate::check::Judged;
use crate::document::{Site, Span};
use crate::edit::{EditError, Symbol};
use crate::text::quoted;
use crate::workflow::{Space, Usage, Workflow};

impl LiveWorkflow {
    pub(super) fn rename(&mut self, symbol: &Symbol, to: &str) -> Result<(), EditError> {
        let judged = self.judged()?;
        let (workflow, mentions) = (&judged.workflow, symbols::mentions(judged, symbol)?);
        let old = mentions
            .iter()
            .find(|mention| mention.defines)
            .map(|mention| workflow.node(mention.site.node).spelling().trim());
        let old = old.ok_or_else(|| EditError::new("The format gives that name, so it cannot be changed."))?;
        if old == to {
            return Ok(());
        }
        refuse_taken(judged, symbol, to)?;
        let mut changes: Vec<_> = mentions.iter().map(|mention| respelled(workflow, mention, to)).collect();
        changes.extend(in_suppressions(judged, symbol, old).into_iter().map(|site| (site, to.to_owned())));
        // From the end of each text backwards, and keys last, so that nothing moves before it is changed.
        crate::order::sort_by_key(&mut changes, |(site, _)| {
            (!workflow.node(site.node).is_key(), site.node, site.words)
        });
        let mut draft = Draft::of(workflow.document.root());
        changes.iter().rev().try_for_each(|(site, new)| draft.respell(workflow.node(site.node), *site, new))?;
        let before = meanings(judged);
        self.write(draft.node, &draft.value)?;
        let after = meanings(self.judged()?);
        match before.len() == after.len()
            && before.iter().zip(&after).all(|(before, after)| before.is_none() || before == after)
        {
            true => Ok(()),
            false => Err(EditError::new(format!(
                "With the name {}, some reference would no longer mean what it does.",
                quoted(to)
            ))),
        }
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
