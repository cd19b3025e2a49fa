//! The faults of n8n's own nodes that only the whole graph shows.

mod agents;
mod flow;
mod responses;
mod surely_run;

use rustc_hash::FxHashMap;

use super::kinds::{NodeType, Written};
use crate::formats::common::drawn::text_at;
use crate::formats::common::reviews::ONLY_NOTES;
use crate::rules::{Context, Placed, Review};
use crate::workflow::{Finding, Flaw, StepId, Traits};

pub static ALL: [Review; 9] = [
    ONLY_NOTES,
    Review { flaw: Flaw::DuplicateId, run: repeated_ids },
    Review { flaw: Flaw::ResponseMismatch, run: responses::mismatches },
    Review { flaw: Flaw::OpenLoop, run: flow::open_loops },
    Review { flaw: Flaw::StalledStep, run: flow::stalled_merges },
    Review { flaw: Flaw::MaybeUnset, run: surely_run::doubtful_reads },
    Review { flaw: Flaw::MissingArgument, run: agents::lacking_inputs },
    Review { flaw: Flaw::MissingPart, run: agents::lacking_fallbacks },
    Review { flaw: Flaw::InvalidConnection, run: agents::ignored_parsers },
];

fn written<'a>(context: &Context<'a>, id: StepId) -> Written<'a> {
    Written::of(context.node(context.step(id).node))
}

/// Quicker than [`written`].
fn type_of<'a>(context: &Context<'a>, id: StepId) -> NodeType<'a> {
    NodeType::named(context.step(id).declared_kind.map_or("", |name| context.spell(name)))
}

/// The nodes of such types, whether or not they run.
fn all_of<'c>(context: &'c Context, is_wanted: fn(NodeType) -> bool) -> impl Iterator<Item = StepId> + 'c {
    context.workflow.steps().map(|(id, _)| id).filter(move |&id| is_wanted(type_of(context, id)))
}

fn live<'c, 'a>(
    context: &'c Context<'a>,
    is_wanted: fn(NodeType) -> bool,
) -> impl Iterator<Item = (StepId, Written<'a>)> + 'c {
    all_of(context, is_wanted)
        .filter(|&id| !context.analysis.is_parked(context.workflow, id))
        .map(|id| (id, written(context, id)))
}

fn repeated_ids(context: &Context, found: &mut Placed) {
    let mut owners = FxHashMap::with_capacity_and_hasher(context.workflow.model.steps.len(), Default::default());
    for (id, step) in context.workflow.steps().filter(|(_, step)| !step.has(Traits::WRAPS_WORKFLOW)) {
        let Some(own) = text_at(context.node(step.node), "id") else { continue };
        if let Some(first) = owners
            .insert((context.scope_of(id), own.spelling()), id)
            .filter(|&first| context.workflow.id_of(first) != context.workflow.id_of(id))
        {
            let finding =
                Finding::new(own.site(), format!("{} has the same id as {}.", context.title(id), context.title(first)));
            found.push((
                Some(id),
                finding
                    .about(own.spelling())
                    .detail("n8n refuses to save it")
                    .suggest("Remove the id, and n8n makes one up."),
            ));
        }
    }
}
