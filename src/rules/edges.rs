//! Dependencies and results that lead nowhere, or in a circle.

use super::linking::no_such_step;
use super::prelude::*;
use crate::workflow::{Severity, fill};

/// The steps of a cycle that its detail lists.
const SHOWN_STEPS: usize = 30;

pub static UNKNOWN_DEPENDENCY: Rule = Rule {
    id: "unknown-dependency",
    upstream: "load",
    level: Level::Fatal,
    stage: Stage::Parse,
    about: Roles::STEP,
    checks: &[Check::Flaw(Flaw::UnknownDependency)],
    summary: "A dependency names no step of the same scope.",
    explanation: "A step can wait only for steps at its own level: the top level, or the same body. To give a body a \
                  value from outside, make its container wait for a step that `writes` it.",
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
    checks: &[Check::Workflow(cycles)],
    summary: "Steps wait for each other, or one for itself.",
    explanation: "None of them can ever start. Each group of such steps gets one issue, which names its shortest \
                  cycle. To repeat steps, put them in a `loop`. Where edges are drawn, a cycle is allowed if one of \
                  its edges is meant for looping back. If the engine allows all cycles, one is reported only if no \
                  branch leads out of it.",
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
    checks: &[Check::Flaw(Flaw::AfterOutput)],
    summary: "A step waits for an output step, or sends its errors to one.",
    explanation: "An output step ends the run, so nothing can come after it. A router may still route to one.",
    example: Example::new(
        flow!("{id: greet, kind: output, value: Hello}", "{id: more, depends_on: [greet], instructions: Say more.}" => "more"),
        "kind: output, value: Hello",
        "instructions: Say hello.",
    ),
};

fn cycles(context: &Context, found: &mut Placed) {
    let words = context.words().edges;
    for cycle in &context.wiring().cycles {
        let phrase = match cycle.len() {
            1 => words.cycle_of_one,
            2 => words.cycle_of_two,
            _ => words.cycle,
        };
        found.push((Some(cycle[0]), about_cycle(context, cycle, phrase).suggest(words.for_cycle)));
    }
    for cycle in &context.wiring().endless {
        let finding = about_cycle(context, cycle, "A run goes round {a} for ever, since no branch leaves the circle.");
        found.push((Some(cycle[0]), finding.suggest("Add a branch that leads out of it.")));
    }
}

fn about_cycle(context: &Context, cycle: &[StepId], phrase: &str) -> Finding {
    let (workflow, first, last) = (context.workflow, cycle[0], cycle[cycle.len() - 1]);
    let names = || cycle.iter().map(|&step| workflow.name_of(step));
    let closing = workflow.edges.entering(first).iter().find(|edge| edge.from == last && edge.orders());
    let link = closing.and_then(|edge| edge.origin).map(|link| workflow.link_at(link));
    let site = link
        .map_or(context.heading(first), |link| context.node(link.from.step.map_or(link.node, |from| from.node)))
        .site();
    let mut way: Vec<_> = names().take(SHOWN_STEPS).map(excerpt).collect();
    way.extend((cycle.len() > way.len()).then(|| "…".to_owned()).into_iter().chain(names().next().map(excerpt)));
    let steps = if cycle.len() == 1 {
        context.title(first)
    } else {
        format!("{}s {}", context.words().step, listed(names(), "and"))
    };
    Finding::new(site, fill(phrase, &[&steps]))
        .about(workflow.id_of(first).unwrap_or_default())
        .detail(format!("each comes before the next: {}", way.join(" → ")))
}

fn unknown_outputs(context: &Context, found: &mut Placed) {
    let workflow = context.workflow;
    for (id, scope) in workflow.scopes().map(|id| (id, workflow.scope(id))).filter(|(_, scope)| !scope.steps.is_empty())
    {
        for &named in workflow.body(id).listed().iter().filter(|named| workflow.find(id, named.name).is_none()) {
            let owner = scope.owner.map_or("the workflow".to_owned(), |owner| context.title(owner));
            found.extend(
                no_such_step(context, id, None, named, &format!("{owner} returns")).map(|one| (scope.owner, one)),
            );
        }
    }
}
