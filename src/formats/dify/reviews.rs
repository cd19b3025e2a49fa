//! How a run begins and ends, which only the whole graph shows.

use super::header::Mode;
use crate::base::text::quoted;
use crate::formats::common::drawn::text_at;
use crate::formats::common::reviews::{ONLY_NOTES, about_graph};
use crate::rules::{Context, Placed, Review};
use crate::workflow::{Finding, Flaw, Roles, ScopeId, StepId, Traits};

pub static ALL: [Review; 5] = [
    ONLY_NOTES,
    Review { flaw: Flaw::MissingField, run: no_root },
    Review { flaw: Flaw::InvalidField, run: start_beside_trigger },
    Review { flaw: Flaw::UnknownTarget, run: unknown_entries },
    Review { flaw: Flaw::NoResult, run: no_result },
];

fn top<'a>(context: &Context<'a>) -> impl Iterator<Item = (StepId, &'static str)> + Clone {
    let workflow = context.workflow;
    workflow.scope(ScopeId::TOP).steps.iter().map(move |&id| (id, workflow.step(id).kind.name))
}

fn no_root(context: &Context, found: &mut Placed) {
    if !context.workflow.has_start(ScopeId::TOP) {
        let finding = about_graph(context, "The workflow has no start node or trigger, so no run can begin.");
        found.extend(finding.map(|finding| (None, finding.about("start").suggest("Add a Start node."))));
    }
}

fn start_beside_trigger(context: &Context, found: &mut Placed) {
    let trigger = top(context).find(|(_, kind)| kind.starts_with("trigger-"));
    if let Some(((trigger, _), (start, _))) =
        trigger.and_then(|trigger| Some((trigger, top(context).find(|(_, kind)| *kind == "start")?)))
    {
        let message = format!(
            "{} is a trigger, and cannot be in one workflow with {}.",
            context.title(trigger),
            context.title(start)
        );
        let finding = Finding::new(context.heading(trigger).site(), message).detail("Dify refuses to import it");
        found.push((Some(trigger), finding.suggest("Remove one of them.")));
    }
}

fn unknown_entries(context: &Context, found: &mut Placed) {
    let workflow = context.workflow;
    for container in workflow.scopes().filter_map(|scope| workflow.scope(scope).owner) {
        let entry =
            context.node(context.step(container).node).get("data").and_then(|data| text_at(data, "start_node_id"));
        let exists =
            |id: &str| workflow.model.names.find(id).is_some_and(|name| workflow.find(ScopeId::TOP, name).is_some());
        if let Some(entry) = entry.filter(|entry| !exists(entry.spelling())) {
            let finding = Finding::new(
                entry.site(),
                format!("{} begins its rounds at a node that does not exist.", context.title(container)),
            );
            let finding =
                finding.about(entry.spelling()).detail(format!("no node has the id {}", quoted(entry.spelling())));
            found.push((Some(container), finding.suggest("Set `start_node_id` to the start node inside it.")));
        }
    }
}

fn no_result(context: &Context, found: &mut Placed) {
    let workflow = context.workflow;
    let gives_result = |(id, step): (StepId, &crate::workflow::Step)| {
        (step.is(Roles::ENDS) || step.kind.name == "answer" || step.has(Traits::HIDES_READS))
            && !context.analysis.never_starts(id)
    };
    if top(context).any(|(_, kind)| kind == "start") && !workflow.steps().any(gives_result) {
        let node = if Mode::of(workflow.document.root()) == Mode::Chat { "Answer" } else { "End" };
        let finding = about_graph(context, &format!("No {node} node can run, so the app gives no result."));
        found.extend(finding.map(|finding| (None, finding.suggest(format!("Connect an {node} node.")))));
    }
}
