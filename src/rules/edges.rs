//! Dependencies and results that lead nowhere, or in a circle.

use super::prelude::*;
use crate::workflow::{Flaw, Named, ScopeId, Severity, Space};

pub static UNKNOWN_DEPENDENCY: Rule = Rule {
    id: "unknown-dependency",
    upstream: "load",
    level: Level::Fatal,
    stage: Stage::Parse,
    about: Roles::STEP,
    checks: &[Check::Wired(unknown_dependency), Check::Flaw(Flaw::UnknownDependency)],
    summary: "A dependency names no step of the same scope.",
    explanation: "A step can wait only for steps beside it. To give a body a value from outside, make its container \
                  wait for a step that `writes` it.",
    example: Example::new(
        flow!("{id: draft, instructions: Write a poem.}", "{id: polish, depends_on: [drafts], instructions: Polish it.}" => "polish"),
        "drafts",
        "draft",
    ),
};

pub static CYCLE: Rule = Rule {
    id: "cycle",
    upstream: "load",
    level: Level::Fatal,
    stage: Stage::Parse,
    about: Roles::STEP,
    checks: &[Check::Workflow(cycles), Check::Wired(waits_for_itself)],
    summary: "Steps wait for each other, or one for itself.",
    explanation: "None of them can ever start. There is one issue for each knot of such steps, naming the shortest way \
                  round. To repeat steps, put them in a `loop`.",
    example: Example::new(
        flow!("{id: draft, depends_on: [polish], instructions: Write a poem.}", "{id: polish, depends_on: [draft], instructions: Polish it.}" => "polish"),
        "depends_on: [polish], ",
        "",
    ),
};

pub static UNKNOWN_OUTPUT: Rule = Rule {
    id: "unknown-output",
    upstream: "load",
    level: Level::Fatal,
    stage: Stage::Parse,
    about: Roles::CONTAINER,
    checks: &[Check::Workflow(unknown_outputs)],
    summary: "The workflow or a body returns a step that it does not hold.",
    explanation: "`outputs` names top-level steps, and `body_outputs` the direct steps of that body. Neither names variables.",
    example: Example::new(flow!("{id: draft, instructions: Write a poem.}" => "poem"), "[poem]", "[draft]"),
};

pub static AFTER_OUTPUT: Rule = Rule {
    id: "after-output",
    upstream: "load",
    level: Level::Structural(Severity::Error),
    stage: Stage::Parse,
    about: Roles::STEP,
    checks: &[Check::Wired(after_output)],
    summary: "A step waits for an output step, or sends its errors to one.",
    explanation: "An output step ends the run. A route may lead to one.",
    example: Example::new(
        flow!("{id: greet, kind: output, value: Hello}", "{id: more, depends_on: [greet], instructions: Say more.}" => "more"),
        "kind: output, value: Hello",
        "instructions: Say hello.",
    ),
};

/// For a name that should have been a step of the scope: `claim` is "step "a" waits for".
pub(super) fn no_such_step(
    context: &Context,
    scope: ScopeId,
    from: Option<StepId>,
    named: Named,
    claim: &str,
) -> Option<Finding> {
    if context.analysis.wiring.was_intended(named.name) {
        return None;
    }
    let (name, node) = (context.spell(named.name), context.node(named.node));
    let entries = context.analysis.directory.everywhere(named.name);
    let bound_as = |space| entries.iter().take(64).find(|entry| entry.space == space);
    let writer = bound_as(Space::Variable).and_then(|entry| entry.binding.step);
    let (what, suggestion) = match (bound_as(Space::Result), writer, bound_as(Space::Input)) {
        (Some(_), ..) => {
            ("is on another level", "Name a step of the same level; only a container reaches across its edge.".into())
        }
        (_, Some(writer), _) => {
            ("is a variable and not a step", format!("Name {}, which writes it.", context.title(writer)))
        }
        (.., Some(_)) => ("is an input and not a step", "Remove it; every step can read the inputs.".into()),
        _ => ("does not exist", "Add that step, or remove the name.".to_owned()),
    };
    let field = node.parent().filter(|parent| parent.is_list()).unwrap_or(node).key().spelling();
    let finding = Finding::new(node.site(), format!("{claim} {}, which {what}.", quoted(name)))
        .about(name)
        .detail(format!("`{}` names no step of this scope", excerpt(field)))
        .suggest(suggestion);
    Some(if entries.is_empty() { finding.or_meant(context.meant_step(scope, from, name)) } else { finding })
}

fn unknown_dependency(context: &Context, id: StepId, found: &mut Found) {
    let (step, wiring) = (context.step(id), &context.analysis.wiring);
    if wiring.dependencies(id).len() >= step.waits_for.len() {
        return;
    }
    for &named in step.waits_for.iter().filter(|named| wiring.find(step.scope, named.name).is_none()) {
        found.extend(no_such_step(context, step.scope, Some(id), named, &format!("{} waits for", context.title(id))));
    }
}

fn waits_for_itself(context: &Context, id: StepId, found: &mut Found) {
    let step = context.step(id);
    if !context.analysis.wiring.is_adrift(id) {
        return;
    }
    let Some(own) = step.waits_for.iter().find(|named| step.id.is_some_and(|id| id.name == named.name)) else { return };
    if context.analysis.wiring.find(step.scope, own.name) == Some(id) {
        let message = format!("{} waits for itself, so it can never start.", context.title(id));
        let finding = Finding::new(context.node(own.node).site(), message).about(context.spell(own.name));
        found.push(
            finding
                .detail(context.about_edges("`depends_on` names the step's own id"))
                .suggest("Remove that dependency."),
        );
    }
}

fn cycles(context: &Context, found: &mut Placed) {
    for cycle in &context.analysis.wiring.cycles {
        let ids = || cycle.iter().filter_map(|&step| context.workflow.id_of(step));
        let next = context.step(cycle[1]).id.map(|id| id.name);
        let edge = context.step(cycle[0]).waits_for.iter().find(|named| Some(named.name) == next);
        let site = edge.map_or(context.heading(cycle[0]), |edge| context.node(edge.node)).site();
        let mut way: Vec<_> = ids().take(30).map(excerpt).collect();
        way.extend((cycle.len() > way.len()).then(|| "…".to_owned()).into_iter().chain(ids().next().map(excerpt)));
        let finding = Finding::new(
            site,
            format!(
                "Steps {} wait for each other, so {} can start.",
                listed(ids(), "and"),
                if cycle.len() == 2 { "neither" } else { "none" }
            ),
        )
        .about(ids().next().unwrap_or_default())
        .detail(format!("each waits for the next: {}", way.join(" → ")))
        .suggest(match context.workflow.dialect.is_drawn {
            true => "Remove one of the edges between them.",
            false => "Remove one of these dependencies. To repeat steps, put them in a loop.",
        });
        found.push((Some(cycle[0]), finding));
    }
}

fn unknown_outputs(context: &Context, found: &mut Placed) {
    for (id, scope) in
        (0..).map(ScopeId).zip(&context.workflow.model.scopes).filter(|(_, scope)| !scope.steps.is_empty())
    {
        for &named in scope.returns.iter().filter(|named| context.analysis.wiring.find(id, named.name).is_none()) {
            let owner = scope.owner.map_or("the workflow".to_owned(), |owner| context.title(owner));
            found.extend(
                no_such_step(context, id, None, named, &format!("{owner} returns")).map(|one| (scope.owner, one)),
            );
        }
    }
}

fn after_output(context: &Context, id: StepId, found: &mut Found) {
    let (step, wiring) = (context.step(id), &context.analysis.wiring);
    let ends = |other: StepId| other != id && context.step(other).is(Roles::ENDS);
    if step.gate.is_none() && !wiring.dependencies(id).iter().any(|&other| ends(other)) {
        return;
    }
    let instead = match context.workflow.dialect.is_drawn {
        true => "Draw the edge from a step before that one.",
        false => "Wait for what that step waits for instead.",
    };
    let waits = step.waits_for.iter().map(|&named| (named, "waits for", instead));
    let handler =
        step.handler().map(|named| (named, "sends its errors to", "Send them to an ordinary step before it."));
    for (named, verb, suggestion) in waits.chain(handler) {
        if wiring.find(step.scope, named.name).is_some_and(ends) {
            let name = context.spell(named.name);
            let message = format!("{} {verb} {}, which ends the run.", context.title(id), quoted(name));
            let finding = Finding::new(context.node(named.node).site(), message).about(name).suggest(suggestion);
            found.push(
                finding
                    .detail(context.about_edges("`depends_on` and `on_error` may not name a step of `kind: output`")),
            );
        }
    }
}
