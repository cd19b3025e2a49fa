//! All data moves along edges, so most faults show only in the whole graph.

use super::component::{Component, ITEM, LOOP};
use super::{fields, handles};
use crate::analysis::Standing;
use crate::formats::common::reviews::{ONLY_NOTES, about_graph};
use crate::formats::common::values::is_true;
use crate::rules::{Context, Placed, Review};
use crate::workflow::{End, Finding, Flaw, Link, StepId};

pub static ALL: [Review; 12] = [
    ONLY_NOTES,
    Review { flaw: Flaw::UnknownProperty, run: handles::unknown_outputs },
    Review { flaw: Flaw::TypeMismatch, run: handles::misfits },
    Review { flaw: Flaw::MissingArgument, run: fields::unwired },
    Review { flaw: Flaw::MissingSetting, run: fields::unfilled },
    Review { flaw: Flaw::InvalidExpression, run: fields::malformed_prompts },
    Review { flaw: Flaw::UnknownVariable, run: fields::unknown_variables },
    Review { flaw: Flaw::UnusedArgument, run: fields::dropped_values },
    Review { flaw: Flaw::ConflictingWrites, run: fields::rival_edges },
    Review { flaw: Flaw::OpenLoop, run: open_loops },
    Review { flaw: Flaw::MultipleStarts, run: further_chat_inputs },
    Review { flaw: Flaw::NoResult, run: no_output },
];

fn open_loops(context: &Context, found: &mut Placed) {
    let workflow = context.workflow;
    let at_item = |end: fn(&Link) -> End| {
        let ends = workflow
            .links()
            .map(|(_, link)| end(link))
            .filter(|end| end.port.is_some_and(|port| workflow.spell(port.name) == ITEM));
        ends.filter_map(|end| Some(end.step?.name)).collect::<rustc_hash::FxHashSet<_>>()
    };
    let (left, entered) = (at_item(|link| link.from), at_item(|link| link.to));
    for (id, step) in workflow.steps().filter(|(_, step)| workflow.kind_of(step) == LOOP) {
        if step.id.is_some_and(|own| left.contains(&own.name) && !entered.contains(&own.name)) {
            let finding = Finding::new(
                context.heading(id).site(),
                format!("The body of {} does not lead back to it.", context.title(id)),
            );
            let finding = finding.about(ITEM).detail("the body never runs, and Done gives an empty table");
            found.push((Some(id), finding.suggest("Connect the body's last component to the loop's Item.")));
        }
    }
}

/// The engine tells them by their ids.
fn further_chat_inputs(context: &Context, found: &mut Placed) {
    let workflow = context.workflow;
    let is_input = |&id: &StepId| {
        workflow.id_of(id).is_some_and(|own| own.contains("ChatInput")) && !context.analysis.is_parked(workflow, id)
    };
    let inputs: Vec<_> = workflow.steps().map(|(id, _)| id).filter(is_input).collect();
    let is_allowed = inputs.iter().any(|&id| context.wiring().has(id, Standing::FED));
    for &id in inputs.iter().skip(1).filter(|_| !is_allowed) {
        let message = format!("{} is a second chat input, beside {}.", context.title(id), context.title(inputs[0]));
        let finding = Finding::new(context.heading(id).site(), message).detail("Langflow refuses the flow");
        found.push((Some(id), finding.suggest("Draw its edges from the first one, and remove it.")));
    }
}

fn no_output(context: &Context, found: &mut Placed) {
    let workflow = context.workflow;
    let mut all = workflow.steps().flat_map(|(id, _)| Component::at(workflow, id).with_members());
    if !is_true(workflow.document.root().get("is_component"))
        && !all.any(|one| matches!(one.kind, "ChatOutput" | "TextOutput"))
    {
        let finding = about_graph(context, "The flow has no Chat Output or Text Output, so a run shows nothing.");
        found.extend(
            finding.map(|finding| (None, finding.suggest("Add one, unless the flow only stores or sends data."))),
        );
    }
}
