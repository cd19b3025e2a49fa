//! Work whose result goes nowhere, and workflows that return nothing.

use super::prelude::*;
use crate::analysis::{Standing, Verdict};
use crate::host::When;
use crate::workflow::{Body, IdleSteps, Looseness, ScopeId, Space, Spaces, Step, Traits, fill};

/// With more unresolved names than this, assume that any step may have been meant by one of them.
const SLIPS: usize = 64;

pub static EMPTY_OUTPUT: Rule = Rule {
    id: "empty-output",
    upstream: "output_empty output.no_source",
    level: Level::Error,
    stage: Stage::References,
    about: Roles::ENDS,
    checks: &[Check::Flaw(Flaw::EmptyOutput), Check::Wired(empty_output)],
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
    checks: &[Check::Flaw(Flaw::NoResult), Check::Workflow(no_result)],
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
    checks: &[Check::Flaw(Flaw::UnusedResult), Check::Workflow(unused_results), Check::Workflow(unread_variables)],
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
    let (step, scope) = (context.step(id), context.scope_of(id));
    // An end with no incoming edge is already reported for that. An end inside a drawn body only exits the body.
    let has_reason = context.wiring().has(id, Standing::FED | Standing::STRANDED | Standing::MISWIRED)
        || context.workflow.has_start(scope)
        || (scope != ScopeId::TOP && context.workflow.body(scope).returns_leaves());
    if !has_reason && step.content.is_none() && !step.is_damaged() {
        let finding = Finding::new(
            context.heading(id).site(),
            format!("{} ends the run with nothing to return.", context.title(id)),
        );
        found.push(finding.detail("it has no source and no value").suggest(context.words().edges.for_empty_end));
    }
}

fn top<'a>(context: &Context<'a>) -> (&'a Body, &'a [StepId]) {
    (&context.workflow.header().top, &context.workflow.scope(ScopeId::TOP).steps)
}

fn returns_nothing(context: &Context) -> bool {
    let (top, steps) = top(context);
    let may_end = |&id: &StepId| context.step(id).is(Roles::ENDS | Roles::HIDDEN) || !context.step(id).kind.is_known();
    let is_kept = |step: &Step| step.is_damaged() || step.bindings.iter().any(|one| top.exports.has(one.space));
    let returns_state = || top.exports != Spaces::NONE && context.workflow.model.steps.iter().any(is_kept);
    !top.returns_leaves() && top.listed().is_empty() && !steps.iter().rev().any(may_end) && !returns_state()
}

fn no_result(context: &Context, found: &mut Placed) {
    let (top, steps) = top(context);
    let Some(&last) = steps.last().filter(|_| !top.damaged && returns_nothing(context)) else { return };
    let (root, words) = (context.workflow.document.root(), context.words().results);
    let node = root.get(words.field).or(top.list.map(|list| context.node(list))).unwrap_or(root);
    let finding = Finding::new(node.key().site(), "The workflow does not say what it returns.");
    found.push((None, finding.detail(words.none_given).suggest(fill(words.for_none_given, &[&context.title(last)]))));
}

/// A start needs no edge into it, and a step whose kind is not declared may be a note.
fn has_own_reason(step: &Step) -> bool {
    step.is(Roles::STARTS) || step.has(Traits::UNDECLARED)
}

fn is_unwired(context: &Context) -> bool {
    let (top, steps) = top(context);
    let is_loose =
        |&id: &StepId| !context.wiring().has(id, Standing::FED | Standing::PART) && !has_own_reason(context.step(id));
    !top.ordered && steps.len() > 1 && steps.iter().all(is_loose)
}

fn unwired_steps(context: &Context, found: &mut Placed) {
    let ((top, steps), words) = (top(context), context.words());
    let is_sound = |&id: &StepId| !context.wiring().is_adrift(id) && !context.step(id).is_damaged();
    if let Some(list) = top.list.filter(|_| is_unwired(context) && steps.iter().all(is_sound)) {
        let finding = Finding::new(context.node(list).key().site(), words.edges.none_at_all)
            .detail(format!("there are no `{}` at the top level", words.edges.field))
            .suggest(format!("Connect each {} to those whose results it needs.", words.step));
        found.push((None, finding));
    }
}

/// The top-level steps that nothing uses. A broken name may have been meant for any of them, so then there are none.
pub(super) fn unused_steps(context: &Context) -> Vec<StepId> {
    let (workflow, wiring, (top, steps)) = (context.workflow, context.wiring(), top(context));
    let returned: Option<rustc_hash::FxHashSet<_>> =
        top.listed().iter().map(|one| workflow.find(ScopeId::TOP, one.name)).collect();
    let Some(returned) = returned.filter(|_| !top.damaged && !top.ordered) else { return Vec::new() };
    if workflow.semantics().idle_steps == IdleSteps::Parked {
        let is_alone = |&id: &StepId| {
            wiring.has(id, Standing::STRANDED)
                && !wiring.has(id, Standing::TOUCHED)
                && !context.step(id).has(Traits::SWITCHED_OFF)
                && workflow.has_start(workflow.scope_of(id))
        };
        return workflow.steps().map(|(id, _)| id).filter(is_alone).collect();
    }
    let settled = if top.returns_leaves() { Standing::ADRIFT | Standing::TOUCHED } else { Standing::ADRIFT };
    // If a step is reported as unreachable, a start with no edge is the same mistake, so it is not reported again.
    let is_some_stranded = std::cell::LazyCell::new(|| {
        steps.iter().any(|&id| wiring.has(id, Standing::STRANDED | Standing::MISWIRED) || context.step(id).is_damaged())
    });
    let is_used = |id: StepId| {
        let step = context.step(id);
        let is_read = |binding: &crate::workflow::Binding| {
            matches!(binding.space, Space::Result | Space::Variable | Space::Answer)
                && context.is_used(binding.name, binding.space)
        };
        returned.contains(&id)
            || step.is(Roles::ENDS)
            || step.has(Traits::UNDECLARED | Traits::DAMAGED)
            || (step.is(Roles::STARTS) && *is_some_stranded)
            || workflow.edges.entering(id).iter().any(|edge| edge.when == When::Failure)
            || step.bindings.iter().any(is_read)
    };
    let mut unused: Vec<_> = steps
        .iter()
        .copied()
        .filter(|&id| !wiring.is_awaited(id) && !wiring.has(id, settled) && !is_used(id))
        .collect();
    if unused.is_empty() {
        return unused;
    }
    // In drawn formats, reading a step by name does not count as being connected to it.
    let mentions = workflow.steps().take_while(|_| !top.returns_leaves()).flat_map(|(_, step)| &step.mentions);
    let mentioned: rustc_hash::FxHashSet<_> = mentions.copied().collect();
    let slips = workflow.edges.loose.iter().filter_map(|loose| match loose.why {
        Looseness::Unknown(side) => workflow.link_at(loose.link).end(side).step,
        Looseness::Unmatched | Looseness::Crossing => None,
    });
    let slips: Vec<_> = slips.map(|named| context.spell(named.name)).collect();
    let was_meant =
        |name| slips.len() > SLIPS || slips.iter().any(|slip| crate::base::text::is_near(slip, context.spell(name)));
    unused.retain(|&id| {
        let step = context.step(id);
        step.id.is_some_and(|own| (step.is(Roles::ASKS) || !mentioned.contains(&own.name)) && !was_meant(own.name))
    });
    unused
}

fn unused_results(context: &Context, found: &mut Placed) {
    let unused =
        if top(context).0.returns_leaves() || returns_nothing(context) { Vec::new() } else { unused_steps(context) };
    for id in unused.into_iter().filter(|&id| context.wiring().has(id, Standing::FED)) {
        let finding =
            Finding::new(context.heading(id).site(), format!("Nothing uses the result of {}.", context.title(id)))
                .detail(context.words().results.not_used)
                .suggest("Return it, make a later step wait for it, or remove the step.");
        found.push((Some(id), finding));
    }
}

fn isolated_steps(context: &Context, found: &mut Placed) {
    let (workflow, wiring) = (context.workflow, context.wiring());
    let is_said_once = || workflow.dialect.severity_of(UNWIRED_STEPS.id) != Some(None) && is_unwired(context);
    let is_whole_graph_at_fault =
        workflow.semantics().idle_steps != IdleSteps::Parked && (top(context).1.len() < 2 || is_said_once());
    let unused = if is_whole_graph_at_fault { Vec::new() } else { unused_steps(context) };
    let is_loose = |&id: &StepId| {
        !wiring.has(id, Standing::TOUCHED | Standing::STRANDED | Standing::ADRIFT)
            && !context.step(id).is_damaged()
            && !has_own_reason(context.step(id))
    };
    let bodies = workflow.scopes().skip(1).filter(|&scope| workflow.body(scope).returns_leaves());
    let bodies = bodies.filter(|&scope| !workflow.is_whole_workflow(scope));
    let in_bodies = bodies.map(|scope| &workflow.scope(scope).steps).filter(|steps| steps.len() > 1).flatten();
    for id in unused.into_iter().filter(|&id| !wiring.has(id, Standing::FED)).chain(in_bodies.copied().filter(is_loose))
    {
        let finding =
            Finding::new(context.heading(id).site(), format!("{} is connected to nothing.", context.title(id)))
                .detail("nothing leads to it or from it, and nothing uses it")
                .suggest("Connect it, or remove it.");
        found.push((Some(id), finding));
    }
}

/// Where the whole state is returned, every variable is of use, unless the workflow picks from it.
fn unread_variables(context: &Context, found: &mut Placed) {
    let steps = &context.workflow.model.steps;
    if !steps.last().is_some_and(|last| last.is(Roles::HIDDEN))
        || steps.iter().any(|step| step.has(Traits::HIDES_READS))
    {
        return;
    }
    let missing = context.analysis.resolutions().iter().filter(|one| one.verdict == Verdict::Missing);
    let slips: Vec<_> = missing.map(|one| context.spell(one.uses.0)).take(SLIPS).collect();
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
                    finding.detail(context.words().results.not_used).suggest("Use it, or remove it."),
                ));
            }
        }
    }
}
