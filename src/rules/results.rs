//! Work whose result goes nowhere, and workflows that return nothing.

use super::prelude::*;
use crate::analysis::Verdict;
use crate::workflow::{Scope, ScopeId, Space, Spaces, Step, Traits};

pub static EMPTY_OUTPUT: Rule = Rule {
    id: "empty-output",
    upstream: "output_empty output.no_source",
    level: Level::Error,
    stage: Stage::References,
    about: Roles::ENDS,
    checks: &[Check::Step(empty_output)],
    summary: "An output step has no source and no value.",
    explanation: "It returns its `value`, or else the results of the steps that it waits for.",
    example: Example::new("name: example\nnodes:\n  - {id: done, kind: output}\n", "output}", "output, value: Hello}"),
};

pub static NO_RESULT: Rule = Rule {
    id: "no-result",
    upstream: "workflow.no_result",
    level: Level::Warning,
    stage: Stage::References,
    about: Roles::empty(),
    checks: &[Check::Workflow(no_result)],
    summary: "The workflow does not say what it returns.",
    explanation: "With no `outputs` and no output step at the top level, a graph's engine returns some last step's result. Blocks return nothing if they have no `output` and store no result.",
    example: Example::new(flow!("{id: draft, instructions: Write a poem.}" => ""), "[]", "[draft]"),
};

pub static UNUSED_RESULT: Rule = Rule {
    id: "unused-result",
    upstream: "structure",
    level: Level::Warning,
    stage: Stage::References,
    about: Roles::STEP,
    checks: &[Check::Workflow(unused_results), Check::Workflow(unread_variables)],
    summary: "Nothing uses what a step produces.",
    explanation: "A top-level step of a graph is used when it is returned, waited for, an error handler, or read by id or \
                  variable. An unused one still costs time and tokens. In blocks with an `output`, it is a name that is written and never read.",
    example: Example::new(
        flow!("{id: draft, instructions: Write a poem.}", "{id: polish, depends_on: [draft], instructions: Polish it.}" => "draft"),
        "outputs: [draft]",
        "outputs: [polish]",
    ),
};

pub static ISOLATED_STEP: Rule = Rule {
    id: "isolated-step",
    upstream: "structure.isolated",
    level: Level::Warning,
    stage: Stage::References,
    about: Roles::STEP,
    checks: &[Check::Workflow(isolated_steps)],
    summary: "A step is connected to nothing.",
    explanation: "It waits for no step, and is not used in the sense of `unused-result`.",
    example: Example::new(
        flow!("{id: ideas, instructions: Think.}", "{id: draft, instructions: Write a poem.}", "{id: polish, depends_on: [draft], instructions: Polish it.}" => "polish"),
        "id: draft,",
        "id: draft, depends_on: [ideas],",
    ),
};

pub static UNWIRED_STEPS: Rule = Rule {
    id: "unwired-steps",
    upstream: "structure",
    level: Level::Warning,
    stage: Stage::References,
    about: Roles::empty(),
    checks: &[Check::Workflow(unwired_steps)],
    summary: "No step is connected to any other.",
    explanation: "The order in which a graph's steps are written means nothing, so they all run at once.",
    example: Example::new(
        flow!("{id: draft, instructions: Write a poem.}", "{id: polish, instructions: Polish it.}" => "polish"),
        "id: polish,",
        "id: polish, depends_on: [draft],",
    ),
};

fn empty_output(context: &Context, id: StepId, found: &mut Found) {
    let step = context.step(id);
    if step.waits_for.is_empty() && step.content.is_none() && !step.is_damaged() {
        let finding = Finding::new(
            context.heading(id).site(),
            format!("{} ends the run with nothing to return.", context.title(id)),
        );
        found.push(
            finding
                .detail(context.about_edges("no `depends_on` and no `value`"))
                .suggest("Make it wait for a step, or give it a value."),
        );
    }
}

fn top<'a>(context: &Context<'a>) -> &'a Scope {
    context.workflow.scope(ScopeId::TOP)
}

fn returns_nothing(context: &Context) -> bool {
    let may_end = |&id: &StepId| context.step(id).is(Roles::ENDS | Roles::HIDDEN) || !context.step(id).kind.is_known();
    let is_kept =
        |step: &Step| step.is_damaged() || step.bindings.iter().any(|one| top(context).exports.has(one.space));
    let returns_state = context.workflow.dialect.is_drawn
        || (top(context).exports != Spaces::NONE && context.workflow.model.steps.iter().any(is_kept));
    top(context).returns.is_empty() && !top(context).steps.iter().rev().any(may_end) && !returns_state
}

fn no_result(context: &Context, found: &mut Placed) {
    let Some(&last) = top(context).steps.last().filter(|_| !top(context).damaged && returns_nothing(context)) else {
        return;
    };
    let root = context.workflow.document.root();
    let node = root.get("outputs").or(top(context).node.map(|list| context.node(list))).unwrap_or(root);
    let finding = Finding::new(node.key().site(), "The workflow does not say what it returns.")
        .detail(if top(context).ordered {
            "there is no `output`, and no block has an `out`"
        } else {
            "`outputs` is empty, and there is no step of `kind: output`"
        })
        .suggest(match top(context).ordered {
            true => "Store a block's result, or give the workflow an `output`.".to_owned(),
            false => format!("Name the step to return, such as {}.", context.title(last)),
        });
    found.push((None, finding));
}

/// A start needs no edge into it, and a node whose kind is not declared may be a note.
fn has_own_reason(step: &Step) -> bool {
    step.is(Roles::STARTS) || (step.is(Roles::DRAWN) && step.traits.contains(Traits::HIDES_READS))
}

fn is_unwired(context: &Context) -> bool {
    let is_loose = |&id: &StepId| context.step(id).waits_for.is_empty() && !has_own_reason(context.step(id));
    !top(context).ordered && top(context).steps.len() > 1 && top(context).steps.iter().all(is_loose)
}

fn unwired_steps(context: &Context, found: &mut Placed) {
    let is_sound = |&id: &StepId| !context.analysis.wiring.is_adrift(id) && !context.step(id).is_damaged();
    if let Some(list) = top(context).node.filter(|_| is_unwired(context) && top(context).steps.iter().all(is_sound)) {
        let finding =
            Finding::new(context.node(list).key().site(), "No step waits for another, so they all run at once.")
                .detail(context.about_edges("no top-level step has `depends_on`"))
                .suggest("Connect each step to those whose results it needs.");
        found.push((None, finding));
    }
}

/// The top-level steps that nothing uses. A broken name may have been meant for any of them, so then there are none.
pub(super) fn unused_steps(context: &Context) -> Vec<StepId> {
    let (wiring, top) = (&context.analysis.wiring, top(context));
    let returned: Option<rustc_hash::FxHashSet<_>> =
        top.returns.iter().map(|one| wiring.find(ScopeId::TOP, one.name)).collect();
    let Some(returned) = returned.filter(|_| !top.damaged && !top.ordered) else { return Vec::new() };
    // A start with no edge is the other end of a stranded step's fault.
    let is_some_stranded = top
        .steps
        .iter()
        .any(|&id| context.step(id).traits.intersects(Traits::STRANDED | Traits::WIRING_DAMAGED | Traits::DAMAGED));
    let is_used = |id: StepId| {
        let step = context.step(id);
        let is_read = |binding: &crate::workflow::Binding| {
            matches!(binding.space, Space::Result | Space::Variable | Space::Answer)
                && context.is_used(binding.name, binding.space)
        };
        returned.contains(&id)
            || step.is(Roles::ENDS)
            || (has_own_reason(step) && (is_some_stranded || !step.is(Roles::STARTS)))
            || (context.workflow.dialect.is_drawn
                && (step.traits.contains(Traits::HAS_EDGES) || !step.waits_for.is_empty()))
            || step.is_damaged()
            || wiring.is_adrift(id)
            || step.bindings.iter().any(is_read)
    };
    let mut unused: Vec<_> = top.steps.iter().copied().filter(|&id| !wiring.is_awaited(id) && !is_used(id)).collect();
    if unused.is_empty() {
        return unused;
    }
    let (mut claimed, mut slips) = (rustc_hash::FxHashSet::default(), Vec::new());
    for (id, step) in context.workflow.steps() {
        claimed.extend(step.handler().map(|handler| handler.name).into_iter().chain(step.mentions.iter().copied()));
        if step.traits.contains(Traits::WIRING_DAMAGED) || step.gate.is_some() || wiring.is_adrift(id) {
            let names = step.waits_for.iter().copied().chain(step.handler());
            slips.extend(
                names.filter(|one| wiring.find(step.scope, one.name).is_none()).map(|one| context.spell(one.name)),
            );
        }
    }
    let was_meant =
        |name| slips.len() > 64 || slips.iter().any(|slip| crate::base::text::is_near(slip, context.spell(name)));
    let asks = |id: StepId| context.step(id).is(Roles::ASKS | Roles::DRAWN);
    unused.retain(|&id| {
        context.step(id).id.is_some_and(|own| (asks(id) || !claimed.contains(&own.name)) && !was_meant(own.name))
    });
    unused
}

fn unused_results(context: &Context, found: &mut Placed) {
    let unused = if returns_nothing(context) { Vec::new() } else { unused_steps(context) };
    for id in unused.into_iter().filter(|&id| !context.step(id).waits_for.is_empty()) {
        let finding =
            Finding::new(context.heading(id).site(), format!("Nothing uses the result of {}.", context.title(id)))
                .detail("it is in no `depends_on` and not in `outputs`")
                .suggest("Return it, make a later step wait for it, or remove the step.");
        found.push((Some(id), finding));
    }
}

fn isolated_steps(context: &Context, found: &mut Placed) {
    let unused = if top(context).steps.len() < 2 || is_unwired(context) { Vec::new() } else { unused_steps(context) };
    let is_loose_in_body = |&(id, step): &(StepId, &Step)| {
        let is_explained = step.traits.intersects(Traits::HAS_EDGES | Traits::STRANDED)
            || step.is_damaged()
            || context.analysis.wiring.is_adrift(id);
        let is_alone = context.workflow.scope(step.scope).steps.len() < 2;
        step.scope != ScopeId::TOP
            && !(is_explained || is_alone || has_own_reason(step) || context.analysis.wiring.is_awaited(id))
    };
    let in_bodies = context.workflow.steps().take_while(|_| context.workflow.dialect.is_drawn).filter(is_loose_in_body);
    for id in unused.into_iter().chain(in_bodies.map(|(id, _)| id)).filter(|&id| context.step(id).waits_for.is_empty())
    {
        let finding =
            Finding::new(context.heading(id).site(), format!("{} is connected to nothing.", context.title(id)))
                .detail(context.about_edges("it has no `depends_on`, is in none, and is not in `outputs`"))
                .suggest("Connect it, or remove it.");
        found.push((Some(id), finding));
    }
}

/// Where the whole state is returned, every variable is of use, unless the workflow picks from it.
fn unread_variables(context: &Context, found: &mut Placed) {
    let steps = &context.workflow.model.steps;
    if !steps.last().is_some_and(|last| last.is(Roles::HIDDEN))
        || steps.iter().any(|step| step.traits.contains(Traits::HIDES_READS))
    {
        return;
    }
    let missing = context.analysis.resolutions().iter().filter(|one| one.verdict == Verdict::Missing);
    let slips: Vec<_> = missing.map(|one| context.spell(one.uses.0)).take(64).collect();
    for (id, step) in context.workflow.steps() {
        for binding in
            step.bindings.iter().filter(|one| one.space == Space::Variable && !context.is_used(one.name, one.space))
        {
            let name = context.spell(binding.name);
            if !slips
                .iter()
                .any(|slip| crate::base::text::is_near(slip, name) || context.workflow.id_of(id) == Some(slip))
            {
                let message = format!("Nothing reads {}, which {} writes.", quoted(name), context.title(id));
                let finding = Finding::new(context.node(binding.node.unwrap_or(step.node)).site(), message).about(name);
                found.push((
                    Some(id),
                    finding.detail("no reference names it, in a block or in `output`").suggest("Use it, or remove it."),
                ));
            }
        }
    }
}
