//! Where a run begins, and reads of a node that has no text.

use super::super::AGENTFLOW;
use crate::analysis::Standing;
use crate::base::text::quoted;
use crate::formats::common::reviews::{ONLY_NOTES, about_graph};
use crate::rules::{Context, Placed, Review};
use crate::workflow::{Finding, Flaw, ScopeId, Space, Usage};

pub static ALL: [Review; 4] = [
    ONLY_NOTES,
    Review { flaw: Flaw::MissingField, run: no_start },
    Review { flaw: Flaw::MultipleStarts, run: further_starts },
    Review { flaw: Flaw::UnknownProperty, run: reads_without_text },
];

fn no_start(context: &Context, found: &mut Placed) {
    if !context.workflow.has_start(ScopeId::TOP) {
        let finding = about_graph(context, "The flow has no Start node, so no run can begin.");
        found.extend(finding.map(|finding| (None, finding.about("start").suggest("Add a Start node."))));
    }
}

fn further_starts(context: &Context, found: &mut Placed) {
    let workflow = context.workflow;
    let are_edges_sound = workflow.model.connections.iter().all(|edge| edge.link.is_some());
    let Some(&start) = workflow.starts(ScopeId::TOP).first().filter(|_| are_edges_sound) else { return };
    for &id in workflow.scope(ScopeId::TOP).steps.iter().filter(|&&id| id != start) {
        let is_entered = workflow.edges.entering(id).iter().any(|edge| !edge.may_lead_back());
        if !is_entered && !context.wiring().has(id, Standing::ADRIFT) && !context.step(id).is_damaged() {
            let message = format!(
                "No edge leads to {}, so it is a second start beside {}.",
                context.title(id),
                context.title(start)
            );
            let finding = Finding::new(context.heading(id).site(), message).detail("Flowise refuses the whole run");
            found.push((Some(id), finding.suggest("Connect it, or remove it.")));
        }
    }
}

fn reads_without_text(context: &Context, found: &mut Placed) {
    for (id, _) in context.workflow.steps() {
        for (read, resolution) in
            context.reads(id).filter(|(read, _)| read.path.len() < 2 && !read.usage.contains(Usage::DORMANT))
        {
            let result = resolution.source.filter(|source| source.get(context.workflow).space == Space::Result);
            let Some(source) = result.and_then(|source| source.step).filter(|_| resolution.broken_path.is_none())
            else {
                continue;
            };
            let advice = match context.workflow.kind_of(context.step(source)).trim_end_matches(AGENTFLOW) {
                _ if !read.path.is_empty() => {
                    "Name a field after `.output`, or write the id alone for the node's text."
                }
                "start" => "Write {{ question }} for the user's message, or {{ $form.name }} for a field of the form.",
                "condition" => "Read the node that the condition tests.",
                _ => continue,
            };
            let message =
                format!("{} reads {}, which gives no text.", context.reader(id, read), quoted(&context.path_of(read)));
            let finding = Finding::new(read.whole_site(), message).about(context.spell(read.name));
            found.push((Some(id), finding.detail("it is passed on with its braces").suggest(advice)));
        }
    }
}
