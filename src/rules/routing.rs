//! Routers and error handlers.

use super::prelude::*;
use crate::analysis::{Standing, Verdict};
use crate::workflow::{Severity, Usage};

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
    checks: &[Check::Flaw(Flaw::UnknownTarget)],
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
    checks: &[Check::Flaw(Flaw::TargetNotDownstream)],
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

fn router_without_subject(context: &Context, id: StepId, found: &mut Found) {
    let step = context.step(id);
    if !step.router().is_some_and(|router| router.classifies)
        || context.wiring().has(id, Standing::FED)
        || step.is_damaged()
    {
        return;
    }
    let mut rendered =
        context.reads(id).filter(|(read, _)| read.usage & (Usage::PROMPT | Usage::INERT) == Usage::PROMPT);
    if rendered.all(|(_, resolution)| resolution.verdict == Verdict::Literal) {
        let message = format!("{} asks a model to choose a route, but shows it nothing to judge.", context.title(id));
        let finding = Finding::new(context.heading(id).site(), message)
            .detail("it waits for no step, and has no placeholder in its instructions");
        found.push(finding.suggest("Name an input in its instructions, or make it wait for a step."));
    }
}
