//! What to say about a name that is nowhere in the workflow.

use super::prelude::*;
use crate::base::text::{is_identifier, squeezed};
use crate::workflow::{Reach, Read, ScopeId, Space, Usage};

/// How many of each sort a name is compared with.
const SECRETS: usize = 256;
const STEPS: usize = 1_000;
const DEPENDENCIES: usize = 16;
const INPUTS: usize = 64;
const BINDINGS: usize = 2_000;

/// What was probably meant, as it must be written in the name's place.
pub(super) fn respelling(context: &Context, id: StepId, read: &Read) -> Option<String> {
    let (name, spaces) = (context.spell(read.name), context.analysis.directory.spaces_of(read.name));
    let (is_expression, is_root) = (read.usage.contains(Usage::TOLERANT), read.lookup.sorts.has(Space::Local));
    let namespace = context.workflow.dialect.vocabulary.namespaces.iter().find(|(space, _)| spaces.has(*space));
    match (name, namespace) {
        (_, Some((_, namespace))) => is_root.then(|| format!("{namespace}{name}")),
        ("true" | "false", _) if is_expression && is_root => Some(crate::base::text::capitalized(name)),
        ("null" | "none", _) if is_expression && is_root => Some("None".to_owned()),
        _ if is_declared_secret(context, id, read) => None,
        _ if read.usage.contains(Usage::IN_CODE) && context.workflow.semantics().folds_names => {
            let names: Vec<_> = names_around(context, id, read).map(squeezed).collect();
            nearest(&squeezed(name), names.iter().map(String::as_str).filter(|meant| is_identifier(meant)))
                .map(str::to_owned)
        }
        _ => meant_name(context, id, read)
            .filter(|meant| !read.usage.contains(Usage::IN_CODE) || is_identifier(meant))
            .filter(|meant| !is_expression || crate::expr::can_follow_dot(meant))
            .map(str::to_owned),
    }
}

/// For when there is no such spelling.
pub(super) fn advice_for_missing(context: &Context, id: StepId, read: &Read) -> String {
    let (name, sorts, dialect) = (context.spell(read.name), read.lookup.sorts, context.workflow.dialect);
    let spaces = context.analysis.directory.spaces_of(read.name);
    match (name, dialect.vocabulary.namespaces.iter().find(|(space, _)| spaces.has(*space))) {
        (_, Some((_, namespace))) => format!("Did you mean \"{namespace}{}\"?", excerpt(name)),
        _ if let Some(advice) = (dialect.vocabulary.for_name_like)(name) => advice.to_owned(),
        _ if !read.lookup.namespace.is_empty() || is_own(read) => {
            let known = listed(names_around(context, id, read), "or");
            if known.is_empty() { format!("Add that {}.", read.lookup.noun) } else { format!("Choose {known}.") }
        }
        _ if is_declared_secret(context, id, read) => format!("For the secret, write ${{{}}}.", excerpt(name)),
        _ if sorts.has(Space::Input) && !sorts.has(Space::Variable) => "Declare that input.".to_owned(),
        _ if !sorts.has(Space::Local) && read.lookup.noun != dialect.vocabulary.step => {
            format!("Add a {} of that name before this step.", read.lookup.noun)
        }
        _ if read.usage.contains(Usage::TOLERANT) => {
            "Name a value as inputs.x, nodes.x or vars.x, and put text in quotes.".to_owned()
        }
        _ => dialect.vocabulary.for_unknown_name.to_owned(),
    }
}

fn is_own(read: &Read) -> bool {
    matches!(read.lookup.places, [(_, Reach::Own)])
}

fn is_declared_secret(context: &Context, id: StepId, read: &Read) -> bool {
    let mut declared = context.step(id).toolkit.iter().flat_map(|toolkit| &toolkit.secrets).take(SECRETS);
    read.usage.contains(Usage::TAKES_SECRETS) && declared.any(|secret| secret.name == read.name)
}

/// The nearest name, or what the step of this id stores.
fn meant_name<'a>(context: &'a Context, id: StepId, read: &'a Read) -> Option<&'a str> {
    let named = context.workflow.find(ScopeId::TOP, read.name).filter(|_| read.lookup.sorts.has(Space::Variable));
    let stored =
        named.and_then(|step| context.step(step).bindings.iter().find(|binding| binding.space == Space::Variable));
    stored
        .map(|binding| context.spell(binding.name))
        .filter(|name| name.len() <= crate::base::limits::NAME_BYTES)
        .or_else(|| nearest(context.spell(read.name), names_around(context, id, read)))
}

/// Names of the sorts that the read asks for, from the inputs and the steps around the reader.
fn names_around<'a>(context: &'a Context, id: StepId, read: &'a Read) -> impl Iterator<Item = &'a str> {
    let workflow = context.workflow;
    let steps = workflow.outward(id).flat_map(|anchor| context.neighbours(workflow.scope_of(anchor), Some(anchor)));
    let steps = steps.take(STEPS);
    let direct = context.analysis.wiring.dependencies(id).iter().take(DEPENDENCIES);
    let bindings = direct.chain(steps).filter(move |&&step| step != id).flat_map(|&step| &workflow.step(step).bindings);
    let inputs = workflow.header().inputs.iter().take(INPUTS).map(|input| &input.binding);
    let declared = workflow.nesting.declarers.iter().flat_map(|&step| &workflow.step(step).bindings).take(INPUTS);
    let own = workflow
        .step(id)
        .bindings
        .iter()
        .take(INPUTS)
        .filter(|binding| is_own(read) && binding.space == read.lookup.places[0].0);
    inputs
        .chain(declared)
        .chain(workflow.header().globals.iter().take(INPUTS))
        .chain(bindings.take(BINDINGS))
        .filter(|binding| read.lookup.sorts.has(binding.space))
        .chain(own)
        .map(|binding| workflow.spell(binding.name))
}
