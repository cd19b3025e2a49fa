//! Where a name is defined, and where it is read.

use serde::Serialize;

use super::find::find_step;
use crate::analysis::{BindingId, Resolution, Verdict};
use crate::base::text::quoted;
use crate::document::{Site, Span};
use crate::edit::{EditError, Symbol};
use crate::engine::Judged;
use crate::report::{Location, locations, masked};
use crate::settings::Options;
use crate::workflow::{Binding, Name, Read, Space, StepId, Workflow};

/// The places of one name, in the order of the document.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Usages {
    /// A variable may have several.
    pub definitions: Vec<Occurrence>,
    /// For a step, also the edges, routes and outputs that name it.
    pub reads: Vec<Occurrence>,
}

/// One place where a name stands. The fields are those of an issue.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Occurrence {
    pub step: Option<String>,
    pub step_path: Vec<String>,
    pub path: String,
    pub location: Option<Location>,
}

pub(super) struct Mention<'a> {
    pub step: Option<StepId>,
    pub site: Site,
    pub defines: bool,
    pub read: Option<&'a Read>,
}

pub(super) fn usages(judged: &Judged, symbol: &Symbol, options: &Options) -> Result<Usages, EditError> {
    let (workflow, mut mentions) = (&judged.workflow, mentions(judged, symbol)?);
    mentions.sort_by_key(|one| (workflow.node(one.site.node).span().start, one.site.words));
    let spans = workflow.document.locate_all(&mentions.iter().map(|mention| mention.site).collect::<Vec<_>>());
    let mut usages = Usages { definitions: Vec::new(), reads: Vec::new() };
    for (mention, location) in mentions.iter().zip(locations(&spans, &workflow.document, options)) {
        let step_path = mention.step.map_or(Vec::new(), |step| workflow.path_of(step));
        let path = workflow.node(mention.site.node).pointer_with(masked);
        let list = if mention.defines { &mut usages.definitions } else { &mut usages.reads };
        list.push(Occurrence { step: step_path.last().cloned(), step_path, path, location });
    }
    Ok(usages)
}

pub(super) fn mentions<'a>(judged: &'a Judged, symbol: &Symbol) -> Result<Vec<Mention<'a>>, EditError> {
    let workflow = &judged.workflow;
    let (spelled, noun, spaces, owner): (_, _, &[Space], _) = match symbol {
        Symbol::Step { step } => return Ok(of_step(judged, find_step(judged, step)?)),
        Symbol::Input { input } => (input, "input", &[Space::Input], None),
        Symbol::Variable { variable, of: None } => {
            (variable, "variable", &[Space::Variable, Space::RunningTotal], None)
        }
        Symbol::Variable { variable, of: Some(owner) } => {
            (variable, "loop variable", &[Space::Local, Space::LocalInput], Some(find_step(judged, owner)?))
        }
    };
    let name = workflow.model.names.find(spelled);
    let entries = name
        .into_iter()
        .flat_map(|name| judged.analysis.directory.everywhere(name))
        .filter(|entry| !entry.is_exported());
    let bindings: Vec<_> = entries
        .filter(|entry| spaces.contains(&entry.space) && (owner.is_none() || entry.via == owner))
        .map(|entry| entry.binding)
        .collect();
    if bindings.is_empty() {
        return Err(EditError::new(format!("There is no {noun} {}.", quoted(spelled))));
    }
    let mut found = Vec::new();
    for id in &bindings {
        let site = id.get(workflow).node.map(|node| workflow.node(node).site());
        if found.last().is_none_or(|last: &Mention| Some(last.site) != site) {
            found.extend(site.map(|site| Mention { step: id.step, site, defines: true, read: None }));
        }
    }
    add_reads(judged, &bindings, None, &mut found);
    Ok(found)
}

fn of_step(judged: &Judged, id: StepId) -> Vec<Mention<'_>> {
    let (workflow, step) = (&judged.workflow, judged.workflow.step(id));
    let Some(own) = step.id else { return Vec::new() };
    let mention = |step, node, defines| Mention { step, site: workflow.node(node).site(), defines, read: None };
    let mut found = vec![mention(Some(id), own.node, true)];
    if workflow.dialect.is_drawn {
        let result = step.bindings.first().and_then(|result| result.node);
        match result.filter(|&label| label != own.node) {
            Some(label) => found = vec![mention(Some(id), label, true)],
            None => found.extend(
                workflow
                    .model
                    .references
                    .iter()
                    .filter(|named| named.name == own.name)
                    .map(|named| mention(None, named.node, false)),
            ),
        }
        // A name that the host gives is neither its id nor its label.
        add_reads(judged, result.map(|_| BindingId::of_step(id, 0)).as_slice(), None, &mut found);
        add_input_prefixes(judged, result.map(|name| workflow.node(name).spelling()), &mut found);
        return found;
    }
    let scope = workflow.scope(step.scope);
    for &sibling in &scope.steps {
        let other = workflow.step(sibling);
        let named =
            other.waits_for.iter().copied().chain(other.arms().iter().map(|arm| arm.target)).chain(other.handler());
        found.extend(
            named.filter(|named| named.name == own.name).map(|named| mention(Some(sibling), named.node, false)),
        );
    }
    found.extend(
        scope
            .returns
            .iter()
            .filter(|named| named.name == own.name)
            .map(|named| mention(scope.owner, named.node, false)),
    );
    let bears_its_name = |binding: &Binding| binding.node == Some(own.node) || binding.on_failure;
    let bindings = step.bindings.iter().enumerate().filter(|(_, binding)| bears_its_name(binding));
    let bindings: Vec<_> = bindings.map(|(index, _)| BindingId::of_step(id, index)).collect();
    add_reads(judged, &bindings, Some(own.name), &mut found);
    found
}

/// In `start.topic` the read is of an input, and the name of the node that declares it stands before that.
fn add_input_prefixes<'a>(Judged { workflow, .. }: &'a Judged, name: Option<&str>, found: &mut Vec<Mention<'a>>) {
    for (id, step) in workflow.steps() {
        for (read, name) in step
            .reads
            .iter()
            .filter(|read| !read.lookup.sorts.has(Space::Result))
            .filter_map(|read| Some((read, name?)))
        {
            let node = workflow.node(read.node);
            let before = node.spelling()[..read.word.start as usize].trim_end_matches(['.', '[', '\'', '"']);
            let site =
                match before.strip_suffix(name).filter(|rest| !rest.ends_with(crate::base::text::is_word_character)) {
                    Some(rest) => Some(node.words(Span::new(rest.len(), before.len()))),
                    None => node
                        .parent()
                        .and_then(|path| path.item(0))
                        .filter(|first| before.is_empty() && node.index() == 1 && first.spelling() == name)
                        .map(|first| first.site()),
                };
            found.extend(site.map(|site| Mention { step: Some(id), site, defines: false, read: None }));
        }
    }
}

/// `stem` is the part of the read's name that counts, as `fetch` does in `fetch__error`.
fn add_reads<'a>(judged: &'a Judged, bindings: &[BindingId], stem: Option<Name>, found: &mut Vec<Mention<'a>>) {
    let workflow = &judged.workflow;
    let known: rustc_hash::FxHashSet<_> = bindings.iter().copied().collect();
    for (id, _) in workflow.steps() {
        for (read, resolution) in judged.analysis.reads(workflow, id) {
            let is_it = resolution.source.map_or_else(
                || may_be_meant(workflow, bindings, id, read, resolution),
                |source| known.contains(&source),
            );
            // What a loop collects is named by the very `out` that defines it.
            let is_definition = || found.iter().any(|other| other.defines && other.site.node == read.node);
            if is_it && !(read.usage.contains(crate::workflow::Usage::AFTERWARDS) && is_definition()) {
                let end = stem.map_or(read.word.end, |stem| {
                    read.word.end.min(read.word.start + workflow.spell(stem).len() as u32)
                });
                let site = workflow.node(read.node).words(Span { end, ..read.word });
                found.push(Mention { step: Some(id), site, defines: false, read: Some(read) });
            }
        }
    }
}

/// Behind a broken edge a read resolves to nothing, but it still means what it says.
fn may_be_meant(
    workflow: &Workflow,
    bindings: &[BindingId],
    reader: StepId,
    read: &Read,
    resolution: &Resolution,
) -> bool {
    let is_near =
        |step: StepId| workflow.outward(reader).any(|around| workflow.step(around).scope == workflow.step(step).scope);
    resolution.verdict == Verdict::Unknown
        && bindings.iter().take(8).any(|id| {
            let binding = id.get(workflow);
            binding.name == read.name
                && read.lookup.sorts.has(binding.space)
                && (binding.space != Space::Result || id.step.is_some_and(is_near))
        })
}
