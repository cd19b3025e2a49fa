//! Sequential agents, which need a start and an end, and go back by name.

use super::super::settings::{Described, is_blank};
use crate::base::text::{nearest, quoted};
use crate::formats::common::reviews::about_graph;
use crate::rules::{Context, Placed};
use crate::workflow::{Finding, StepId};

fn members<'c>(context: &'c Context) -> impl Iterator<Item = (StepId, Described<'c>)> + Clone {
    let workflow = context.workflow;
    let all = workflow.steps().filter(|(_, step)| workflow.kind_of(step).starts_with("seq"));
    all.map(|(id, step)| (id, Described::of(workflow.node(step.node))))
}

pub fn lacking_ends(context: &Context, found: &mut Placed) {
    let needs: [(&[&str], _); 2] = [(&["seqStart"], "Start"), (&["seqEnd", "seqLoop"], "End or Loop")];
    for (kinds, label) in needs.into_iter().filter(|_| members(context).next().is_some()) {
        if !members(context).any(|(_, data)| kinds.contains(&data.name())) {
            let finding = about_graph(
                context,
                &format!("The sequential agents have no {label} node, so Flowise refuses the run."),
            );
            found.extend(finding.map(|finding| (None, finding.about(kinds[0]).suggest("Add one."))));
        }
    }
}

fn live<'c>(context: &'c Context, kind: &'c str) -> impl Iterator<Item = (StepId, Described<'c>)> {
    members(context).filter(move |&(id, data)| data.name() == kind && !context.analysis.is_parked(context.workflow, id))
}

pub fn further_starts(context: &Context, found: &mut Placed) {
    for (id, _) in live(context, "seqStart").skip(1) {
        let finding = Finding::new(context.heading(id).site(), format!("{} is a second start.", context.title(id)));
        found.push((
            Some(id),
            finding.detail("Flowise refuses the whole run").suggest("Lead everything from one Start node."),
        ));
    }
}

pub fn unknown_targets(context: &Context, found: &mut Placed) {
    let folded = |name: &str| name.trim().to_lowercase().replace(char::is_whitespace, "_");
    let values = members(context).filter(|(_, data)| data.name() != "seqLoop").flat_map(|(_, data)| data.values());
    let names: Vec<&str> = values.filter(|(key, _)| key.ends_with("Name")).map(|(_, name)| name.spelling()).collect();
    let known: rustc_hash::FxHashSet<String> = names.iter().map(|name| folded(name)).collect();
    for (id, data) in live(context, "seqLoop") {
        let is_unknown =
            |target: &crate::document::Node| !is_blank(Some(*target)) && !known.contains(&folded(target.spelling()));
        if let Some(target) = data.value("loopToName").filter(is_unknown) {
            let message =
                format!("{} goes back to {}, but no node has that name.", context.title(id), quoted(target.spelling()));
            let finding = Finding::new(target.site(), message)
                .about(target.spelling())
                .suggest("Give the name of an earlier node.");
            found.push((Some(id), finding.or_meant(nearest(target.spelling(), names.iter().copied()))));
        }
    }
}
