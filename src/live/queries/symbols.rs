//! Where a name is defined, and where it is read.

use serde::Serialize;

use crate::analysis::{BindingId, Resolution, Verdict};
use crate::base::text::quoted;
use crate::document::{NodeId, Site, Span};
use crate::edit::{EditError, Symbol};
use crate::engine::Judged;
use crate::live::find::find_step;
use crate::report::{Location, locations, masked};
use crate::schema::Key;
use crate::settings::Options;
use crate::workflow::{Binding, Ids, Name, Named, Read, Space, StepId, Usage, Workflow};

/// The bindings of one name that a read which resolves to nothing is compared with.
const NAMESAKES: usize = 8;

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

pub(in crate::live) struct Mention<'a> {
    pub step: Option<StepId>,
    pub site: Site,
    pub defines: bool,
    pub read: Option<&'a Read>,
}

pub(in crate::live) fn usages(judged: &Judged, symbol: &Symbol, options: &Options) -> Result<Usages, EditError> {
    let (workflow, mut mentions) = (&judged.workflow, mentions(judged, symbol)?);
    mentions.sort_by_key(|one| (workflow.node(one.site.node).span().start, one.site.words));
    mentions.dedup_by_key(|one| one.site);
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

pub(in crate::live) fn mentions<'a>(judged: &'a Judged, symbol: &Symbol) -> Result<Vec<Mention<'a>>, EditError> {
    let workflow = &judged.workflow;
    let (spelled, noun, spaces, owner): (_, _, &[Space], _) = match symbol {
        Symbol::Step { step } => return Ok(of_step(judged, find_step(judged, step)?)),
        Symbol::Input { input } => (input, "input", &[Space::Input], None),
        Symbol::Variable { variable, of: None } => {
            (variable, "variable", &[Space::Variable, Space::RunningTotal, Space::Setting], None)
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
    let echoes = judged.reader.editor().echoes_of_name(workflow, bindings[0]);
    found.extend(echoes.into_iter().map(|site| Mention { step: None, site, defines: false, read: None }));
    add_reads(judged, &bindings, None, &mut found);
    Ok(found)
}

/// Where a step's label is written, if reads name it by that.
pub(in crate::live) fn label_as_name(workflow: &Workflow, id: StepId) -> Option<NodeId> {
    let step = workflow.step(id);
    step.label.map(|label| label.node).filter(|&label| step.bindings.iter().any(|own| own.node == Some(label)))
}

fn of_step(judged: &Judged, id: StepId) -> Vec<Mention<'_>> {
    let (workflow, step) = (&judged.workflow, judged.workflow.step(id));
    let Some(own) = step.id else { return Vec::new() };
    let mention = |step, node, defines| Mention { step, site: workflow.node(node).site(), defines, read: None };
    let definition = label_as_name(workflow, id).unwrap_or(own.node);
    let mut found = vec![mention(Some(id), definition, true)];
    if definition == own.node {
        let scope = workflow.scope_of(id);
        let links = workflow
            .links()
            .filter(|&(link, _)| workflow.semantics().ids == Ids::Global || workflow.scope_of_link(link) == scope);
        let ends = links.flat_map(|(id, link)| {
            [link.from.step, link.to.step].into_iter().flatten().map(move |end| (id.holder, end))
        });
        let parents = workflow.steps_and_notes().filter_map(|(child, step)| Some((Some(child), step.home.parent()?)));
        let returned = workflow.body(scope).listed().iter().map(|&named| (workflow.scope(scope).owner, named));
        // A kind may give a name that is written nowhere.
        let is_it = |(_, named): &(_, Named)| named.name == own.name && !workflow.node(named.node).is_map();
        found.extend(ends.chain(parents).chain(returned).filter(is_it).map(|(holder, named)| {
            // A field may go on after the id.
            let (node, id) = (workflow.node(named.node), workflow.spell(own.name));
            let is_start = node.spelling().strip_prefix(id).is_some_and(|rest| !rest.trim().is_empty());
            let site = if is_start { node.words(Span::new(0, id.len())) } else { node.site() };
            Mention { site, ..mention(holder, named.node, false) }
        }));
    }
    let echoes = judged.reader.editor().echoes(workflow, id).into_iter();
    found.extend(echoes.map(|site| Mention { step: None, site, defines: false, read: None }));
    let bears_its_name =
        |binding: &Binding| binding.node == Some(definition) || (binding.on_failure && binding.node.is_none());
    let bindings = step.bindings.iter().enumerate().filter(|(_, binding)| bears_its_name(binding));
    let bindings: Vec<_> = bindings.map(|(index, _)| BindingId::of_step(id, index)).collect();
    add_reads(judged, &bindings, Some(own.name), &mut found);
    found
}

/// `stem` is the name of the step that the bindings are called after, as `fetch__error` is after `fetch`.
fn add_reads<'a>(judged: &'a Judged, bindings: &[BindingId], stem: Option<Name>, found: &mut Vec<Mention<'a>>) {
    let (workflow, known) = (&judged.workflow, bindings.iter().copied().collect::<rustc_hash::FxHashSet<_>>());
    let owner = bindings.first().and_then(|binding| binding.step).filter(|_| stem.is_some());
    for (id, _) in workflow.steps() {
        for (read, resolution) in judged.analysis.reads(workflow, id) {
            let naming = resolution.naming;
            let site = if naming.is_member && owner.is_some() {
                // In `start.topic` the read is of an input, and the name of the step that declares it stands before that.
                let named = || judged.analysis.directory.result_named(resolution.uses.0);
                (resolution.source.map_or_else(named, |source| source.step) == owner).then(|| naming.root_site(read))
            } else {
                let source = resolution.source.or_else(|| meant_binding(workflow, bindings, id, read, resolution));
                let site = source.filter(|source| known.contains(source)).map(|source| match stem {
                    Some(stem) if source.get(workflow).node.is_none() => {
                        let end = read.word.start + workflow.spell(stem).len() as u32;
                        workflow.node(read.node).words(Span { end, ..read.word })
                    }
                    _ => naming.name(workflow, read).0,
                });
                site.or_else(|| {
                    as_field_of_result(workflow, bindings.first().filter(|_| stem.is_none())?, read, source?)
                })
            };
            // What a loop collects is named by the very `out` that defines it.
            let is_definition = || found.iter().any(|other| other.defines && other.site.node == read.node);
            if let Some(site) = site.filter(|_| !(read.usage.contains(Usage::AFTERWARDS) && is_definition())) {
                found.push(Mention { step: Some(id), site, defines: false, read: Some(read) });
            }
        }
    }
}

/// After a loop, its variable is read as a field of its result.
fn as_field_of_result(workflow: &Workflow, &local: &BindingId, read: &Read, source: BindingId) -> Option<Site> {
    let (binding, Key::Field(field)) = (local.get(workflow), &read.path.first()?.key) else { return None };
    let is_result = source.step == local.step && source.get(workflow).space == Space::Result;
    (is_result && read.lookup.members.has(binding.space) && field == workflow.spell(binding.name))
        .then(|| read.site_of(0, &workflow.document))
}

/// After a broken edge a read does not resolve, but it still counts as a use of the name that it spells.
fn meant_binding(
    workflow: &Workflow,
    bindings: &[BindingId],
    reader: StepId,
    read: &Read,
    resolution: &Resolution,
) -> Option<BindingId> {
    let is_near = |step: StepId| {
        workflow.semantics().ids == Ids::Global
            || workflow.outward(reader).any(|around| workflow.scope_of(around) == workflow.scope_of(step))
    };
    let is_meant = |id: &BindingId| {
        let binding = id.get(workflow);
        binding.name == resolution.uses.0
            && read.lookup.sorts.has(binding.space)
            && (binding.space != Space::Result || id.step.is_some_and(is_near))
    };
    bindings.iter().copied().take(if resolution.verdict == Verdict::Unknown { NAMESAKES } else { 0 }).find(is_meant)
}
