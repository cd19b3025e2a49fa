//! Steps that no run reaches, and workflows that nothing starts.

use rustc_hash::FxHashSet;

use super::fittings::canvas;
use super::prelude::*;
use crate::analysis::Standing;
use crate::document::NodeId;
use crate::host::When;
use crate::workflow::{Join, Link, LinkRole, Test, Traits};

const BRANCHES: &str = "canvas:
  kinds:
    start: {role: start}
    if: {role: router}
    any: {}
    all: {join: all}";

pub static UNREACHABLE_STEP: Rule = Rule {
    id: "unreachable-step",
    upstream: "",
    level: Level::Warning,
    stage: Stage::References,
    about: Roles::STEP,
    checks: &[Check::Workflow(unreachable_steps), Check::Workflow(stranded_steps)],
    summary: "No run can reach the step.",
    explanation: "In a graph there are three causes: its guard is always false, its router chooses it only after a \
                  case that catches everything, or every step that it waits for is disabled. A block is unreachable \
                  when a condition with no references never takes its branch. In a format with start steps, a step is \
                  unreachable if no edge leads to it. The steps after it are not reported too.",
    example: Example::new(
        flow!("{id: draft, when: \"1 > 2\", instructions: Write a poem.}" => "draft"),
        "when: \"1 > 2\", ",
        "",
    ),
};

pub static STALLED_STEP: Rule = Rule {
    id: "stalled-step",
    upstream: "",
    level: Level::Error,
    stage: Stage::References,
    about: Roles::HOSTED,
    checks: &[Check::Flaw(Flaw::StalledStep), Check::Workflow(stalled_steps), Check::Workflow(steps_left_waiting)],
    summary: "A step waits for several steps that never all run.",
    explanation: "Each of its sources can run, but they lie on branches that exclude each other. Or the engine waits for every source to run or be skipped, and nothing leads to one of them. The run ends without the step.",
    example: Example::new(
        canvas!("{id: pick, type: if, data: {}}", "{id: a, type: any, data: {}}", "{id: b, type: any, data: {}}", "{id: join, type: all, data: {}}"
            => "{source: s, target: pick}", "{source: pick, target: a}", "{source: pick, target: b}", "{source: a, target: join}", "{source: b, target: join}"),
        "type: all",
        "type: any",
    )
    .given(BRANCHES),
};

pub static NO_START: Rule = Rule {
    id: "no-start",
    upstream: "",
    level: Level::Warning,
    stage: Stage::References,
    about: Roles::empty(),
    checks: &[Check::Workflow(no_start)],
    summary: "Nothing can start a run.",
    explanation: "The format or the host has a kind of step at which runs begin, and the workflow has none of them.",
    example: Example::new("nodes:\n  - {id: a, type: any, data: {}}\nedges: []\n", "type: any", "type: start")
        .given(BRANCHES),
};

fn never_runs(context: &Context, id: StepId, node: NodeId, why: &str, suggestion: &str) -> (Option<StepId>, Finding) {
    let message = format!("{} can never run, because {why}.", context.title(id));
    (Some(id), Finding::new(context.node(node).site(), message).suggest(suggestion))
}

fn unreachable_steps(context: &Context, found: &mut Placed) {
    let (workflow, mut reported) = (context.workflow, FxHashSet::default());
    let mut report = |id: StepId, node, why: &str, suggestion: &str| {
        if !context.step(id).is_disabled() && reported.insert(id) {
            found.push(never_runs(context, id, node, why, suggestion));
        }
    };
    for scope in workflow.scopes() {
        if let (Some(condition), Some(&first)) = (workflow.body(scope).barred_by, workflow.scope(scope).steps.first()) {
            report(
                first,
                condition,
                "the condition never takes its branch",
                "Correct the condition, or remove the branch.",
            );
        }
    }
    let mut any_disabled = false;
    for (id, step) in workflow.steps_and_notes().filter(|(_, step)| step.gate.is_some()) {
        any_disabled |= step.is_disabled();
        if let Some(guard) = step.guard().filter(|guard| guard.test == Test::Constant(false)) {
            report(id, guard.node, "its condition is always false", "Correct the condition, or switch the step off.");
        }
        let Some(router) = step.router().filter(|router| router.reachable_arms() < router.arms.len()) else { continue };
        let route = |link: &Link| match link.role {
            LinkRole::Steers(When::Choice(arm)) => Some(((arm as usize) < router.reachable_arms(), link.to.step?)),
            _ => None,
        };
        let (reachable, late): (Vec<_>, Vec<_>) =
            step.links.iter().filter_map(route).partition(|&(is_reachable, _)| is_reachable);
        let reachable: FxHashSet<_> = reachable.iter().map(|(_, target)| target.name).collect();
        for (_, named) in late.iter().filter(|(_, target)| !reachable.contains(&target.name)) {
            let why = format!("an earlier case of {} catches everything", context.title(id));
            let suggestion = "Give that case a condition, or move it to the end.";
            workflow
                .find(context.scope_of(id), named.name)
                .inspect(|&target| report(target, named.node, &why, suggestion));
        }
    }
    for (id, _) in workflow.steps().take_while(|_| any_disabled) {
        let dependencies = context.wiring().dependencies(id);
        let are_off = !dependencies.is_empty() && dependencies.iter().all(|&other| context.step(other).is_disabled());
        if are_off && !context.wiring().is_adrift(id) {
            let why = "every step that it waits for is switched off";
            report(id, context.heading(id).id, why, "Switch one of them on, or this step off.");
        }
    }
}

fn idle_steps<'c>(context: &'c Context) -> impl Iterator<Item = StepId> + 'c {
    (0..context.workflow.model.steps.len() as u32).map(StepId).filter(|&id| context.analysis.never_starts(id))
}

/// Behind a step that is switched off, the first that is not. An edge that is never taken has its own issue.
fn is_first_idle(context: &Context, id: StepId) -> bool {
    let (workflow, is_off) = (context.workflow, |&step: &StepId| context.step(step).has(Traits::SWITCHED_OFF));
    let sources = context.wiring().dependencies(id);
    let is_left_out =
        context.wiring().has(id, Standing::STRANDED) || (!sources.is_empty() && sources.iter().all(is_off));
    is_left_out && !is_off(&id) && workflow.has_start(workflow.scope_of(id))
}

fn stranded_steps(context: &Context, found: &mut Placed) {
    let stranded: Vec<_> = idle_steps(context).filter(|&id| is_first_idle(context, id)).collect();
    let isolated = if stranded.is_empty() { Vec::new() } else { super::results::unused_steps(context) };
    for id in stranded.into_iter().filter(|id| isolated.binary_search(id).is_err()) {
        let why = if context.wiring().has(id, Standing::STRANDED) {
            "no edge leads to it"
        } else {
            "what leads to it never runs"
        };
        found.push(never_runs(context, id, context.heading(id).id, why, "Connect it, or remove it."));
    }
}

fn stalled_steps(context: &Context, found: &mut Placed) {
    for id in idle_steps(context)
        .filter(|&id| matches!(context.step(id).join, Join::AllEdges | Join::AllPorts | Join::ByRouter))
    {
        let sources = context.wiring().dependencies(id);
        if !sources.is_empty() && sources.iter().all(|&source| !context.analysis.never_starts(source)) {
            let noun = context.words().step;
            let (why, suggestion) = match (context.step(id).join, sources) {
                (Join::ByRouter, [_]) => (
                    "two branches lead straight to it, and the one that is not taken switches it off",
                    format!("Put another {noun} first on each branch, or give each its own copy."),
                ),
                (Join::ByRouter, _) => (
                    "it waits for a branch of each condition above it, and no run takes those together",
                    format!(
                        "Merge only the branches of one condition, or give each branch its own copy of the {noun}."
                    ),
                ),
                _ => (
                    "it needs all of some branches that exclude each other",
                    format!("Join the branches with a {noun} that takes any one."),
                ),
            };
            found.push(never_runs(context, id, context.heading(id).id, why, &suggestion));
        }
    }
}

fn steps_left_waiting(context: &Context, found: &mut Placed) {
    let (workflow, wiring) = (context.workflow, context.wiring());
    let cut_off = idle_steps(context).filter(|&id| wiring.has(id, Standing::CUT_OFF));
    let mut reported = FxHashSet::default();
    for (_, edge) in cut_off.flat_map(|source| wiring.leaving(workflow, source)).filter(|(_, edge)| edge.orders()) {
        let waits = context.step(edge.to).join == Join::AnyOnceSettled && !context.analysis.never_starts(edge.to);
        if waits && reported.insert(edge.to) {
            let source = context.title(edge.from);
            let why = format!("it waits for {source}, which nothing leads to");
            let (step, finding) = never_runs(
                context,
                edge.to,
                context.heading(edge.to).id,
                &why,
                &format!("Connect {source}, or remove its edge."),
            );
            let finding = finding.detail("the run ends as a success, without it and all that follows");
            found.push((
                step,
                edge.origin
                    .into_iter()
                    .fold(finding, |finding, link| finding.guess("Remove that edge", Change::Unlink(link))),
            ));
        }
    }
}

fn no_start(context: &Context, found: &mut Placed) {
    let workflow = context.workflow;
    let lacking = workflow.scopes().take_while(|_| workflow.semantics().expects_start);
    for scope in lacking.filter(|&scope| workflow.is_whole_workflow(scope) && !workflow.has_start(scope)) {
        let steps = &workflow.scope(scope).steps;
        let is_plain = |&id: &StepId| !context.step(id).has(Traits::DAMAGED | Traits::WRAPS_WORKFLOW);
        if let Some(list) = workflow.body(scope).list.filter(|_| !steps.is_empty() && steps.iter().all(is_plain)) {
            let finding = Finding::new(context.node(list).key().site(), "Nothing starts a run of this workflow.");
            found.push((None, finding.suggest(format!("Add a {} that starts it.", context.words().step))));
        }
    }
}
