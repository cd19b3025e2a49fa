//! Routers, error handlers, and steps that no run reaches.

use super::edges::no_such_step;
use super::prelude::*;
use crate::analysis::Verdict;
use crate::workflow::{Flaw, Named, Severity, Step, Test, Traits, Usage};

macro_rules! routed {
    ($router:literal, $reply:literal) => {
        flow!(inputs "{mail: string}"; $router, $reply => "reply")
    };
}

pub static UNKNOWN_TARGET: Rule = Rule {
    id: "unknown-target",
    upstream: "load router.unknown_target",
    level: Level::Fatal,
    stage: Stage::Parse,
    about: Roles::STEP,
    checks: &[Check::Wired(unknown_target), Check::Flaw(Flaw::UnknownTarget)],
    summary: "A route, case, default or error handler names no step.",
    explanation: "The target must be a step of the same scope.",
    example: Example::new(
        routed!(
            "{id: sort, kind: router, instructions: \"Sort {mail}.\", routes: {question: replay}}",
            "{id: reply, depends_on: [sort], instructions: Reply.}"
        ),
        "replay",
        "reply",
    ),
};

pub static TARGET_NOT_DOWNSTREAM: Rule = Rule {
    id: "target-not-downstream",
    upstream: "load router.target_not_downstream",
    level: Level::Structural(Severity::Error),
    stage: Stage::Parse,
    about: Roles::STEP,
    checks: &[Check::Wired(target_not_downstream)],
    summary: "A target does not wait for the step that routes to it.",
    explanation: "It could start before the choice is made. It must list the router, or the failing step, directly.",
    example: Example::new(
        routed!(
            "{id: sort, kind: router, instructions: \"Sort {mail}.\", routes: {question: reply}}",
            "{id: reply, instructions: Reply.}"
        ),
        "id: reply,",
        "id: reply, depends_on: [sort],",
    ),
};

pub static INVALID_ROUTER: Rule = Rule {
    id: "invalid-router",
    upstream: "load",
    level: Level::Fatal,
    stage: Stage::Parse,
    about: Roles::STEP,
    checks: &[Check::Flaw(Flaw::InvalidRouter)],
    summary: "A router has neither or both of routes and cases, or a blank label; or another kind has a router's fields.",
    explanation: "With `routes` a model picks a label. With `cases` the first condition that holds wins.",
    example: Example::new(
        routed!(
            "{id: sort, instructions: \"Sort {mail}.\", routes: {question: reply}}",
            "{id: reply, depends_on: [sort], instructions: Reply.}"
        ),
        "id: sort,",
        "id: sort, kind: router,",
    ),
};

pub static ROUTER_WITHOUT_SUBJECT: Rule = Rule {
    id: "router-without-subject",
    upstream: "router.classifies_on_nothing",
    level: Level::Warning,
    stage: Stage::References,
    about: Roles::ROUTER,
    checks: &[Check::Wired(router_without_subject)],
    summary: "A classifying router is given nothing to classify.",
    explanation: "A router with `routes` sees only its dependencies' results and the values that its instructions name.",
    example: Example::new(
        flow!(inputs "{mail: string}"; "{id: sort, kind: router, instructions: \"Sort the mail.\", routes: {question: reply}}", "{id: reply, depends_on: [sort], instructions: \"Reply to {mail}.\"}" => "reply"),
        "the mail",
        "{mail}",
    ),
};

pub static UNREACHABLE_STEP: Rule = Rule {
    id: "unreachable-step",
    upstream: "",
    level: Level::Warning,
    stage: Stage::References,
    about: Roles::STEP,
    checks: &[Check::Workflow(unreachable_steps), Check::Workflow(unreachable_by_edges)],
    summary: "No run can reach the step.",
    explanation: "Its guard names nothing and is false, its router names it only after a case that catches everything, \
                  or every step that it waits for is disabled. A block is unreachable when a condition with no references never takes its branch. On a canvas, no edge leads to the node, or it waits for all of some branches that exclude each other. Steps further down are not reported.",
    example: Example::new(
        flow!("{id: draft, when: \"1 > 2\", instructions: Write a poem.}" => "draft"),
        "when: \"1 > 2\", ",
        "",
    ),
};

/// Each target, and whether it is the error handler.
fn targets(step: &Step) -> impl Iterator<Item = (Named, bool)> {
    step.arms().iter().map(|arm| (arm.target, false)).chain(step.handler().map(|handler| (handler, true)))
}

fn claim(context: &Context, id: StepId, is_handler: bool) -> String {
    format!("{} {}", context.title(id), if is_handler { "sends its errors to" } else { "routes to" })
}

fn unknown_target(context: &Context, id: StepId, found: &mut Found) {
    let step = context.step(id);
    if step.gate.is_none() || !context.analysis.wiring.has_stray_targets() {
        return;
    }
    for (named, is_handler) in
        targets(step).filter(|(to, _)| context.analysis.wiring.find(step.scope, to.name).is_none())
    {
        found.extend(no_such_step(context, step.scope, Some(id), named, &claim(context, id, is_handler)));
    }
}

fn target_not_downstream(context: &Context, id: StepId, found: &mut Found) {
    let (step, wiring) = (context.step(id), &context.analysis.wiring);
    let Some(own) = step
        .gate
        .as_ref()
        .and(step.id)
        .filter(|own| wiring.has_stray_targets() && wiring.find(step.scope, own.name) == Some(id))
    else {
        return;
    };
    let mut reported = rustc_hash::FxHashSet::default();
    for (named, is_handler) in targets(step) {
        let Some(target) = wiring.find(step.scope, named.name).filter(|&target| !wiring.waits_for(target, id)) else {
            continue;
        };
        let (to, own) = (context.step(target), context.spell(own.name));
        let misspells_it = |one: &Named| {
            wiring.find(step.scope, one.name).is_none() && crate::base::text::is_near(context.spell(one.name), own)
        };
        let has_other_fault = to.traits.contains(Traits::WIRING_DAMAGED)
            || (is_handler && to.is(Roles::ENDS))
            || to.waits_for.iter().take(64).any(misspells_it);
        if has_other_fault || !reported.insert(target) {
            continue;
        }
        let name = context.spell(named.name);
        let message = format!("{} {}, which does not wait for it.", claim(context, id, is_handler), quoted(name));
        let suggestion = match target == id || context.analysis.precedes(target, id) {
            true => "Name a later step. To go back, put the steps in a loop.".to_owned(),
            false => format!("Make {} wait for {}.", quoted(name), quoted(own)),
        };
        let detail = format!("the `depends_on` of `{}` lacks `{}`", excerpt(name), excerpt(own));
        let finding =
            Finding::new(context.node(named.node).site(), message).about(name).detail(detail).suggest(suggestion);
        found.push(context.offer_edge(finding, id, target));
    }
}

fn router_without_subject(context: &Context, id: StepId, found: &mut Found) {
    let step = context.step(id);
    if !step.router().is_some_and(|router| router.classifies) || !step.waits_for.is_empty() || step.is_damaged() {
        return;
    }
    let mut rendered =
        context.reads(id).filter(|(read, _)| read.usage & (Usage::PROMPT | Usage::INERT) == Usage::PROMPT);
    if rendered.all(|(_, resolution)| resolution.verdict == Verdict::Literal) {
        let message = format!("{} asks a model to choose a route, but shows it nothing to judge.", context.title(id));
        let finding = Finding::new(context.heading(id).site(), message)
            .detail("no `depends_on`, and no placeholder in its instructions");
        found.push(finding.suggest("Name an input in its instructions, or make it wait for a step."));
    }
}

fn unreachable_steps(context: &Context, found: &mut Placed) {
    let wiring = &context.analysis.wiring;
    let mut report = |id: StepId, node, why: &str, suggestion: &str| {
        if !context.step(id).is_disabled() && !found.iter().rev().take(64).any(|(step, _)| *step == Some(id)) {
            let message = format!("{} can never run, because {why}.", context.title(id));
            found.push((Some(id), Finding::new(context.node(node).site(), message).suggest(suggestion)));
        }
    };
    for scope in &context.workflow.model.scopes {
        if let (Some(condition), Some(&first)) = (scope.barred_by, scope.steps.first()) {
            report(
                first,
                condition,
                "the condition never takes its branch",
                "Correct the condition, or remove the branch.",
            );
        }
    }
    let mut any_disabled = false;
    for (id, step) in context.workflow.steps().filter(|(_, step)| step.gate.is_some()) {
        any_disabled |= step.is_disabled();
        if let Some(guard) = step.guard().filter(|guard| guard.test == Test::Constant(false)) {
            report(id, guard.node, "its condition is always false", "Correct the condition, or switch the step off.");
        }
        let Some(router) = step.router().filter(|router| router.reachable_arms() < router.arms.len()) else { continue };
        let (reachable, late) = router.arms.split_at(router.reachable_arms());
        let reachable: rustc_hash::FxHashSet<_> = reachable.iter().map(|arm| arm.target.name).collect();
        for arm in late.iter().filter(|arm| !reachable.contains(&arm.target.name)) {
            let why = format!("an earlier case of {} catches everything", context.title(id));
            let suggestion = "Give that case a condition, or move it to the end.";
            wiring
                .find(step.scope, arm.target.name)
                .inspect(|&target| report(target, arm.target.node, &why, suggestion));
        }
    }
    for (id, step) in context.workflow.steps().take_while(|_| any_disabled) {
        let dependencies = wiring.dependencies(id);
        if !dependencies.is_empty()
            && !wiring.is_adrift(id)
            && dependencies.iter().all(|&other| context.step(other).is_disabled())
        {
            let node = step.id.map_or(step.node, |id| id.node);
            report(
                id,
                node,
                "every step that it waits for is switched off",
                "Switch one of them on, or this step off.",
            );
        }
    }
}

fn unreachable_by_edges(context: &Context, found: &mut Placed) {
    if !context.workflow.dialect.is_drawn {
        return;
    }
    let (analysis, isolated) = (context.analysis, super::results::unused_steps(context));
    for (id, step) in context.workflow.steps().filter(|&(id, _)| analysis.never_starts(id)) {
        let sources = analysis.wiring.dependencies(id);
        let (why, suggestion) = if step.traits.contains(Traits::STRANDED) && isolated.binary_search(&id).is_err() {
            ("no edge leads to it", "Connect it, or remove it.")
        } else if !sources.is_empty() && sources.iter().all(|&source| !analysis.never_starts(source)) {
            (
                "it waits for all of some branches that exclude each other",
                "Join the branches with a step that waits for any one.",
            )
        } else {
            continue;
        };
        let finding =
            Finding::new(context.heading(id).site(), format!("{} can never run, because {why}.", context.title(id)));
        found.push((Some(id), finding.suggest(suggestion)));
    }
}
