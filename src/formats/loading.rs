//! From a document to its linked workflow, by whichever reader it suits.

use super::lowering::Lowering;
use super::reader::{Confidence, Reader};
use super::registry::{Format, readers};
use super::strangers;
use crate::base::limits;
use crate::base::text::listed;
use crate::document::{Document, Node, YamlVersion};
use crate::host::Environment;
use crate::workflow::{Fault, Finding, Flaw, Home, Model, Unreadable, Workflow};

pub struct Loaded {
    pub format: Format,
    pub reader: &'static dyn Reader,
    pub workflow: Workflow,
}

/// Reads it as the `wanted` format, or as the one that its content shows. That must be `allowed`, since a workflow could
/// otherwise pass by the rules of a format that the host does not run.
pub fn load(
    mut document: Document,
    wanted: Option<Format>,
    allowed: Option<&[Format]>,
    environment: &Environment,
) -> Result<Loaded, Box<Unreadable>> {
    document.read_scalars_as(YamlVersion::V1_2);
    let chosen = choose(document.root(), wanted, environment);
    let (format, reader) = match chosen.and_then(|chosen| admit(document.root(), chosen.0, allowed).map(|()| chosen)) {
        Ok(chosen) => chosen,
        Err(finding) => {
            return Err(Unreadable::of_document(document, Fault { flaw: Flaw::UnsupportedFormat, finding }));
        }
    };
    let document = reader.prepare(document)?;
    let model = lower(reader, document.root(), environment);
    match exceeded_limit(&model) {
        Some((what, limit)) => Err(Unreadable::of_too_many(what, limit, document)),
        None => Ok(Loaded { format, reader, workflow: Workflow::link(document, reader.dialect(), model) }),
    }
}

pub(super) fn choose(
    root: Node,
    wanted: Option<Format>,
    environment: &Environment,
) -> Result<(Format, &'static dyn Reader), Finding> {
    let is_shown = |wanted: &Format| wanted.readers().any(|reader| reader.detect(root, environment) > Confidence::No);
    let wanted = wanted.filter(|wanted| root.is_map() || is_shown(wanted));
    if let Some(format) = wanted.is_none().then(|| Format::left_out(root, environment)).flatten() {
        return Err(strangers::left_out(root, format));
    }
    let candidates = readers().filter(|&(format, _)| wanted.is_none_or(|wanted| wanted == format));
    if let Some(refusal) = candidates.clone().find_map(|(_, reader)| reader.refusal(root, environment)) {
        return Err(refusal);
    }
    let fits = candidates.map(|(format, reader)| (reader.detect(root, environment), format, reader));
    match fits.min_by_key(|&(confidence, ..)| std::cmp::Reverse(confidence)) {
        Some((confidence, format, reader)) if wanted.is_some() || confidence >= Confidence::Sure => {
            Ok((format, reader))
        }
        Some((confidence, format, reader)) if confidence > Confidence::No && strangers::product(root).is_none() => {
            Ok((format, reader))
        }
        _ => Err(strangers::explain(root)),
    }
}

fn admit(root: Node, format: Format, allowed: Option<&[Format]>) -> Result<(), Finding> {
    let Some(allowed) = allowed.filter(|allowed| !allowed.contains(&format)) else { return Ok(()) };
    let names = listed(allowed.iter().map(|format| format.name()), "and");
    let message = format!("This workflow is in the \"{}\" format, which is not taken here.", format.name());
    Err(Finding::new(root.site(), message)
        .about(format.name())
        .detail(format!("the config's `formats` allows only {names}"))
        .suggest("Write it in a format that is allowed."))
}

fn lower(reader: &dyn Reader, root: Node, environment: &Environment) -> Model {
    let (units, mut lowering) = (reader.units(root), Lowering::new(environment, reader.dialect(), Model::default()));
    lowering.reserve(units.steps.map_or(0, |list| list.items().len()));
    reader.lower_header(&mut lowering, root);
    lowering.header.top.list = units.steps.map(|list| list.id);
    let homes = reader.implied_homes(root);
    for node in units.steps.into_iter().flat_map(Node::items).chain(units.tail) {
        if lowering.is_full() {
            break;
        }
        let home = homes.get(&node.id).copied().flatten().map_or(Home::Top, |id| Home::Named(lowering.named(id)));
        reader.lower_step(&mut lowering, node, home);
    }
    let edges = units.edges.map_or(Vec::new(), |holder| reader.edges(holder));
    let connections = edges.into_iter().map(|edge| reader.lower_edge(&mut lowering, edge)).collect();
    let model = lowering.finish();
    Model { first_names: model.names.count(), connections, ..model }
}

pub(super) fn exceeded_limit(model: &Model) -> Option<(&'static str, usize)> {
    let counts =
        [("steps", model.steps.len(), limits::STEPS), ("placeholders", model.placeholders, limits::PLACEHOLDERS)];
    counts.into_iter().find(|(_, count, limit)| count > limit).map(|(what, _, limit)| (what, limit))
}
