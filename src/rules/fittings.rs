//! Edges that do not suit their ends, and ports that lack their edges.

use super::prelude::*;
use crate::analysis::Misfit;
use crate::document::Site;
use crate::host::{Port, Side, When};
use crate::workflow::{Edge, EdgeKind, Fault, IdleSteps, LinkRole};

/// An example's canvas, after a start `s`: its further nodes, and its edges.
macro_rules! canvas {
    ($($node:literal),* => $($edge:literal),*) => {
        concat!("nodes:\n  - {id: s, type: start, data: {}}\n", $("  - ", $node, "\n",)* "edges:\n", $("  - ", $edge, "\n",)*)
    };
}
pub(super) use canvas;

/// An example's app, after a start `a`.
macro_rules! app {
    ($node:literal => $edge:literal) => {
        concat!(
            "app: {mode: advanced-chat}\nworkflow:\n  graph:\n    nodes:\n      - {id: a, data: {type: start}}\n      - ",
            $node,
            "\n    edges:\n      - ",
            $edge,
            "\n"
        )
    };
}

const AGENT: &str = "canvas:
  kinds:
    start: {role: start}
    model: {}
    agent: {handles: {in: {in: {}, model: {attach: true, required: true, max: 1}}}}";

pub static INVALID_CONNECTION: Rule = Rule {
    id: "invalid-connection",
    upstream: "",
    level: Level::Error,
    stage: Stage::Parse,
    about: Roles::HOSTED,
    checks: &[Check::Flaw(Flaw::InvalidConnection)],
    summary: "A port has too many edges, or an edge that is meant to loop back does not.",
    explanation: "A port may limit the number of its edges. An edge that is meant for looping back must lead to an \
                  earlier step, either directly or through other steps.",
    example: Example::new(
        canvas!("{id: a, type: agent, data: {}}", "{id: m, type: model, data: {}}", "{id: n, type: model, data: {}}"
            => "{source: s, target: a}", "{source: m, target: a, targetHandle: model}", "{source: n, target: a, targetHandle: model}"),
        "source: n, target: a, targetHandle: model",
        "source: a, target: n",
    )
    .given(AGENT),
};

pub static INVALID_BRANCH: Rule = Rule {
    id: "invalid-branch",
    upstream: "",
    level: Level::Warning,
    stage: Stage::References,
    about: Roles::HOSTED,
    checks: &[Check::Flaw(Flaw::InvalidBranch)],
    summary: "An edge leaves by a branch that is gone, or is taken whichever branch is chosen.",
    explanation: "Editors keep an edge when its case or class is deleted. The run goes on, but not as it is drawn.",
    example: Example::new(
        app!("{id: b, data: {type: answer, answer: Hello}}" => "{source: a, sourceHandle: fail-branch, target: b}"),
        "fail-branch",
        "source",
    ),
};

pub static MISSING_PART: Rule = Rule {
    id: "missing-part",
    upstream: "",
    level: Level::Error,
    stage: Stage::Types,
    about: Roles::HOSTED,
    checks: &[Check::Flaw(Flaw::MissingPart)],
    summary: "A step lacks a model, memory or other part that must be attached to it.",
    explanation: "A part is wired into a port of its own. It does not run before the step, but is used by it.",
    example: Example::new(
        canvas!("{id: a, type: agent, data: {}}", "{id: m, type: model, data: {}}" => "{source: s, target: a}", "{source: a, target: m}"),
        "source: a, target: m",
        "source: m, target: a, targetHandle: model",
    )
    .given(AGENT),
};

pub(super) fn faults<'c>(context: &'c Context) -> impl Iterator<Item = (Option<StepId>, Fault)> + 'c {
    let fittings = &context.wiring().fittings;
    let edges =
        fittings.misfits.iter().map(|&(edge, misfit)| describe(context, context.workflow.edges.get(edge), misfit));
    let ports = fittings
        .unwired_ports
        .iter()
        .filter_map(|&(step, side, port)| Some((step, unwired(context, step, side, port)?)));
    edges
        .chain(ports)
        .filter(|&(step, _)| !context.analysis.is_parked(context.workflow, step))
        .map(|(step, fault)| (Some(step), fault))
}

/// The step at fault, and the fault. The edge need not exist yet.
pub fn describe(context: &Context, edge: &Edge, misfit: Misfit) -> (StepId, Fault) {
    let (workflow, words) = (context.workflow, context.words());
    let link = edge.origin.map(|link| workflow.link_at(link));
    let site = |part: Option<crate::workflow::Named>| {
        let node = part.map(|named| named.node).or(link.map(|link| link.node));
        node.map_or(context.heading(edge.to), |node| context.node(node)).site()
    };
    let (source, target) = (context.title(edge.from), context.title(edge.to));
    let [from_id, into_id] = [Side::Out, Side::In].map(|side| workflow.id_of(edge.end(side).0).unwrap_or_default());
    let (step, flaw, finding) = match misfit {
        Misfit::Types => {
            let types =
                |side| listed(workflow.port(edge, side).iter().flat_map(|port| &port.types).map(String::as_str), "or");
            let message = format!("{target} takes {} here, but {source} gives {}.", types(Side::In), types(Side::Out));
            let finding = Finding::new(site(None), message).about(port_label(context, edge, Side::In));
            let advice = format!("Connect a handle of that type, or put a {} between that converts it.", words.step);
            (edge.to, Flaw::TypeMismatch, finding.detail("the two handles share no type").suggest(advice))
        }
        Misfit::Stale if link.is_some_and(|link| link.role == LinkRole::Void) => {
            let written = link.and_then(|link| link.from.port);
            let sort = written.map_or("", |port| context.spell(port.name));
            let finding = Finding::new(
                site(written),
                format!("The edge from {source} to {target} is of the type {}, which is never followed.", quoted(sort)),
            );
            (
                edge.from,
                Flaw::InvalidConnection,
                finding.about(sort).suggest(format!("Draw it from an output of {source}.")).doubtful(true),
            )
        }
        Misfit::Stale => {
            let written = link.and_then(|link| link.from.port);
            let finding = Finding::new(
                site(written),
                format!("The edge to {target} leaves {source} by a branch that it does not have."),
            );
            let finding = finding.about(written.map_or("", |port| context.spell(port.name)));
            let advice = format!("Draw it from {}.", listed(branches(context, edge.from), "or"));
            let advice =
                if branches(context, edge.from).next().is_some() { advice } else { "Remove the edge.".to_owned() };
            let finding = finding
                .detail("it is never taken")
                .suggest(advice)
                .doubtful(workflow.semantics().idle_steps == IdleSteps::Parked);
            let removal = edge.origin.filter(|_| written.is_some()).map(Change::Unlink);
            (
                edge.from,
                workflow.semantics().stale_edges,
                removal.into_iter().fold(finding, |finding, change| finding.guess("Remove the edge", change)),
            )
        }
        Misfit::Unconditional => {
            let written = link.and_then(|link| link.from.port);
            let finding = Finding::new(
                site(written),
                format!("The edge from {source} to {target} is taken in every case, though it is drawn from a branch."),
            );
            let (detail, advice) = match workflow.port(edge, Side::Out).is_some_and(|port| !port.is_false_branch) {
                true => (
                    "the condition controls only the first edge of a branch",
                    "Give the branch one edge, and draw this one from its target.",
                ),
                false => {
                    ("the engine has no such branch there", "Remove the edge, or draw it from a branch that exists.")
                }
            };
            let finding = finding.about(written.map_or("", |port| context.spell(port.name)));
            (edge.from, Flaw::InvalidBranch, finding.detail(detail).suggest(advice))
        }
        Misfit::WrongPart => {
            let sort = link.and_then(|link| link.from.port).map_or("", |port| context.spell(port.name));
            let message = match edge.to_port {
                _ if edge.kind != EdgeKind::Attach => {
                    format!("{target} is a part of other {}s, and takes no such edge.", words.step)
                }
                Some(_) => format!(
                    "{source} is attached to {target} as its {}, but cannot serve as one.",
                    quoted(port_label(context, edge, Side::In))
                ),
                None => format!("{target} takes no such part as {source}."),
            };
            (
                edge.from,
                Flaw::InvalidConnection,
                Finding::new(site(None), message)
                    .about(sort)
                    .suggest(format!("Attach a {} that is made for it.", words.step)),
            )
        }
        Misfit::IntoStart => {
            let message = format!("{target} starts the run, so no edge can lead into it.");
            let finding = Finding::new(site(link.and_then(|link| link.to.step)), message).about(from_id);
            (edge.to, Flaw::InvalidField, finding.suggest("Remove the edge."))
        }
        Misfit::AfterEnd => {
            let message = format!("{target} {} {source}, which ends the run.", words.edges.follows);
            let finding = Finding::new(site(link.and_then(|link| link.from.step)), message).about(from_id);
            (edge.to, Flaw::AfterOutput, finding.detail("nothing runs after an end").suggest(words.edges.for_after_end))
        }
        Misfit::FailureIntoEnd => return (edge.from, failure_into_end(context, site(None), edge.from, edge.to)),
        Misfit::OneTooMany(side) => {
            let (step, label) = (edge.end(side).0, port_label(context, edge, side));
            let most = workflow.port(edge, side).and_then(|port| port.max_edges).unwrap_or_default();
            let most = if most == 1 { "one edge".to_owned() } else { format!("{most} edges") };
            let message = format!("{} takes at most {most} at {}.", context.title(step), quoted(label));
            (
                step,
                Flaw::InvalidConnection,
                Finding::new(site(None), message).about(label).suggest("Remove one of the edges there."),
            )
        }
        Misfit::NeverReturns => {
            let message =
                format!("The way back from {source} goes to {target}, from where no edges lead round to it again.");
            let advice = format!("Lead it to a {} before {source}.", words.step);
            (edge.from, Flaw::InvalidConnection, Finding::new(site(None), message).about(into_id).suggest(advice))
        }
    };
    (step, Fault { flaw, finding })
}

pub(super) fn failure_into_end(context: &Context, site: Site, from: StepId, to: StepId) -> Fault {
    let name = context.workflow.id_of(to).unwrap_or_default();
    let message = format!("{} sends its errors to {}, which ends the run.", context.title(from), quoted(name));
    let finding = Finding::new(site, message).about(name).detail("an end cannot handle errors");
    Fault { flaw: Flaw::AfterOutput, finding: finding.suggest("Send them to an ordinary step before it.") }
}

fn port_label<'c>(context: &Context<'c>, edge: &Edge, side: Side) -> &'c str {
    let (step, port) = edge.end(side);
    context.step(step).ports.as_ref().zip(port).map_or("", |(ports, port)| ports.label(side, port))
}

fn branches<'c>(context: &Context<'c>, step: StepId) -> impl Iterator<Item = &'c str> {
    context.step(step).ports.iter().flat_map(|ports| {
        let is_branch = |(_, port): &(u32, &Port)| {
            (port.when != When::Always || ports.choices() == 0) && !port.is_false_branch && !port.attaches
        };
        (0..).zip(ports.outputs.items()).filter(is_branch).map(|(place, _)| ports.label(Side::Out, place))
    })
}

fn unwired(context: &Context, id: StepId, side: Side, port: u32) -> Option<Fault> {
    let (step, title) = (context.step(id), context.title(id));
    let ports = step.ports.as_ref()?;
    let (label, site) = (ports.label(side, port), context.node(step.node).site());
    let (flaw, message, advice) = match side {
        Side::In if ports.inputs.items()[port as usize].attaches => {
            (Flaw::MissingPart, format!("{title} has nothing attached as its {}.", quoted(label)), "Attach one.")
        }
        Side::In => (Flaw::MissingArgument, format!("{title} needs an edge into {}.", quoted(label)), "Connect it."),
        Side::Out => (Flaw::MissingArgument, format!("{title} needs an edge out of {}.", quoted(label)), "Connect it."),
    };
    Some(Fault { flaw, finding: Finding::new(site, message).about(label).detail("it is required").suggest(advice) })
}
