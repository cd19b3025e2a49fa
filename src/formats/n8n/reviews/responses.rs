//! Triggers and Respond to Webhook nodes that disagree on who responds. n8n counts disabled nodes too.

use super::super::kinds::{NodeType, Written};
use super::{all_of, live, written};
use crate::host::Side;
use crate::rules::{Context, Placed};
use crate::workflow::{Change, EdgeKind, Finding, LinkRole, StepId};

const BY_NODE: &str = "responseNode";

/// For each step, one of the seeds that it lies on that side of, by one main connection or more.
fn spread(context: &Context, seeds: &[StepId], towards: Side) -> Vec<Option<StepId>> {
    let workflow = context.workflow;
    let (mut reached, mut open) =
        (vec![None; workflow.model.steps.len()], seeds.iter().map(|&seed| (seed, seed)).collect::<Vec<_>>());
    while let Some((step, seed)) = open.pop() {
        let leaving = context.wiring().leaving(workflow, step).map(|(_, edge)| edge).filter(|_| towards == Side::In);
        for edge in workflow.edges.entering(step).iter().filter(|_| towards == Side::Out).chain(leaving) {
            let (next, _) = edge.end(towards);
            let is_main = edge.kind != EdgeKind::Attach
                && edge.origin.is_some_and(|link| workflow.link_at(link).role == LinkRole::Joins);
            if is_main && reached[next.index()].is_none() {
                reached[next.index()] = Some(seed);
                open.push((next, seed));
            }
        }
    }
    reached
}

fn responds_itself(wait: Written) -> bool {
    matches!(wait.word("resume", ""), "webhook" | "form")
        && wait.word("responseMode", "") == BY_NODE
        && !wait.is_disabled()
}

pub fn mismatches(context: &Context, found: &mut Placed) {
    let responders: Vec<_> = all_of(context, |kind| kind == NodeType::Base("respondToWebhook")).collect();
    let waits: Vec<_> = all_of(context, |kind| kind == NodeType::Base("wait"))
        .filter(|&id| responds_itself(written(context, id)))
        .collect();
    let (any, after_wait) = (spread(context, &responders, Side::Out), spread(context, &waits, Side::In));
    let direct: Vec<_> =
        responders.iter().copied().filter(|responder| after_wait[responder.index()].is_none()).collect();
    let direct = spread(context, &direct, Side::Out);
    for (id, trigger) in live(context, |kind| matches!(kind, NodeType::Base("webhook" | "formTrigger")))
        .filter(|(_, node)| !node.is_computed("responseMode"))
    {
        let (mode, is_form) = (trigger.word("responseMode", "onReceived"), trigger.name() == "formTrigger");
        let finding = |complaint: &str| {
            let place = trigger.get("responseMode").unwrap_or(context.heading(id));
            Finding::new(place.site(), format!("{} {complaint}.", context.title(id)))
                .about("responseMode")
                .detail("every request fails as it arrives")
        };
        let finding = match (if is_form { &any } else { &direct })[id.index()].map(|responder| context.title(responder))
        {
            Some(responder) if is_form && trigger.version > 2.1 => {
                finding(&format!("is a form, which cannot be answered by {responder}"))
                    .suggest("Replace that with an n8n Form node of the type Form Ending.")
            }
            Some(responder) if mode != BY_NODE && (is_form || mode != "streaming") => {
                let change = trigger.parameters.map(|map| Change::Set {
                    map: map.id,
                    key: "responseMode",
                    value: Some(BY_NODE.into()),
                });
                let finding = finding(&format!("responds by itself, though {responder} comes after it"))
                    .suggest("Set Respond to \"Using 'Respond to Webhook' Node\", or remove that node.");
                change.into_iter().fold(finding, |finding, change| finding.guess("Let that node respond", change))
            }
            _ if mode == BY_NODE && any[id.index()].is_none() && context.workflow.edges.loose.is_empty() => {
                finding("waits for a Respond to Webhook node, and none comes after it")
                    .suggest("Add one, or choose another way to respond.")
            }
            _ => continue,
        };
        found.push((Some(id), finding));
    }
    if !responders.is_empty() {
        unasked_responders(context, found);
    }
}

fn unasked_responders(context: &Context, found: &mut Placed) {
    let askers: Vec<_> = all_of(context, |kind| {
        matches!(kind, NodeType::Base("webhook" | "formTrigger" | "wait") | NodeType::Ai("chatTrigger"))
    })
    .collect();
    let asked = spread(context, &askers, Side::In);
    for (id, responder) in live(context, |kind| kind == NodeType::Base("respondToWebhook")) {
        if responder.version >= 1.1
            && asked[id.index()].is_none()
            && context.workflow.has_start(context.scope_of(id))
            && !context.wiring().is_adrift(id)
        {
            let finding = Finding::new(
                context.heading(id).site(),
                format!("{} has no request to respond to.", context.title(id)),
            );
            found.push((
                Some(id),
                finding
                    .detail("no webhook, form, chat trigger or wait comes before it")
                    .suggest("Connect it after a Webhook node, or remove it."),
            ));
        }
    }
}
