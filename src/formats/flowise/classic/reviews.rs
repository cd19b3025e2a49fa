//! The faults of a classic flow that only its edges show.

use super::super::settings::Described;
use super::anchors::types_in_handle;
use super::{prompts, sequences};
use crate::analysis::{Misfit, Standing};
use crate::formats::common::reviews::{ONLY_NOTES, about_graph};
use crate::formats::common::values::word;
use crate::host::Side;
use crate::rules::{Context, Placed, Review, describe_misfit};
use crate::workflow::{Finding, Flaw};

pub static ALL: [Review; 8] = [
    ONLY_NOTES,
    Review { flaw: Flaw::NoResult, run: no_ending },
    Review { flaw: Flaw::TypeMismatch, run: misfits },
    Review { flaw: Flaw::UnusedResult, run: unused_parts },
    Review { flaw: Flaw::MissingArgument, run: prompts::unfilled },
    Review { flaw: Flaw::MissingField, run: sequences::lacking_ends },
    Review { flaw: Flaw::MultipleStarts, run: sequences::further_starts },
    Review { flaw: Flaw::UnknownTarget, run: sequences::unknown_targets },
];

fn no_ending(context: &Context, found: &mut Placed) {
    let (workflow, wiring) = (context.workflow, context.wiring());
    if wiring.cycles.is_empty() && !workflow.steps().any(|(id, _)| wiring.is_end(workflow, id)) {
        let stores = workflow
            .steps()
            .any(|(_, step)| word(Described::of(context.node(step.node)).0, "category") == "Vector Stores");
        let detail = if stores { "it can only load data into its vector store" } else { "Flowise refuses the run" };
        let finding = about_graph(context, "The flow does not end in a chain or an agent, so it cannot answer.");
        let finding = finding.map(|finding| {
            finding.detail(detail).suggest("Plug the last node into a chain or an agent.").doubtful(stores)
        });
        found.extend(finding.map(|finding| (None, finding)));
    }
}

/// An end has the types of its anchor and those of its handle.
fn misfits(context: &Context, found: &mut Placed) {
    let workflow = context.workflow;
    for edge in workflow.edges.all() {
        let types = |side: Side| {
            let handle = context.node(workflow.link_at(edge.origin?).end(side).port?.node).spelling();
            Some(
                workflow
                    .port(edge, side)?
                    .types
                    .iter()
                    .map(String::as_str)
                    .chain(types_in_handle(handle))
                    .collect::<Vec<_>>(),
            )
        };
        let Some((given, taken)) = types(Side::Out).zip(types(Side::In)) else { continue };
        if !given.is_empty() && !taken.is_empty() && !given.iter().any(|name| taken.contains(name)) {
            let (step, fault) = describe_misfit(context, edge, Misfit::Types);
            found.push((Some(step), fault.finding.doubtful(context.analysis.is_parked(workflow, step))));
        }
    }
}

fn unused_parts(context: &Context, found: &mut Placed) {
    let (workflow, wiring) = (context.workflow, context.wiring());
    for (id, _) in
        workflow.steps().filter(|&(id, _)| wiring.has(id, Standing::UNNEEDED) && wiring.has(id, Standing::FED))
    {
        if wiring.leaving(workflow, id).next().is_none() {
            let finding = Finding::new(context.heading(id).site(), format!("Nothing uses {}.", context.title(id)));
            found.push((
                Some(id),
                finding
                    .detail("it does not lead to the chain or agent that answers")
                    .suggest("Plug it in, or remove it."),
            ));
        }
    }
}
