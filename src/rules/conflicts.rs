//! Conflicting writes to one variable.

use super::prelude::*;
use crate::analysis::BindingId;
use crate::document::Site;
use crate::schema::Type;
use crate::workflow::{Budget, Name, ScopeId, Space, Usage};

/// Earlier writers that each one is compared with.
const RIVALS: usize = 32;

pub static CONFLICTING_WRITES: Rule = Rule {
    id: "conflicting-writes",
    upstream: "",
    level: Level::Warning,
    stage: Stage::Types,
    about: Roles::STEP,
    checks: &[Check::Flaw(Flaw::ConflictingWrites), Check::Wired(races), Check::Workflow(incompatible_writes)],
    summary: "One variable is written by steps that may run at once, or is given types that do not agree.",
    explanation: "Whichever finishes last wins. Writers on branches that exclude each other, or one after the other, \
                  are fine. A write in a body whose rounds run at once conflicts with itself. In blocks, which run in \
                  order, all writes of a name must have compatible types, even on different branches, and a mismatch \
                  is an error.",
    example: Example::new(
        flow!("{id: short, writes: text, instructions: Write a line.}", "{id: long, writes: text, instructions: Write a page.}", "{id: polish, depends_on: [short, long], instructions: \"Polish {text}.\"}" => "polish"),
        "id: long,",
        "id: long, depends_on: [short],",
    ),
};

fn races(context: &Context, id: StepId, found: &mut Found) {
    if context.analysis.directory.writes_variable(id) {
        racing_writes(context, id, found);
    }
    if context.scope_of(id) != ScopeId::TOP {
        racing_assignments(context, id, found);
    }
}

#[inline(never)]
fn racing_writes(context: &Context, id: StepId, found: &mut Found) {
    let (step, analysis) = (context.step(id), context.analysis);
    for binding in step.bindings.iter().filter(|binding| binding.space == Space::Variable) {
        // Each step has a name of its own for its failure.
        let Some(node) = binding.node.or(step.id.filter(|_| !binding.on_failure).map(|id| id.node)) else { continue };
        if let Some(container) = parallel_container(context, id) {
            found.push(in_every_round(context, [id, container], binding.name, context.node(node).site()));
            continue;
        }
        if !analysis.directory.is_crowded(binding.name, Space::Variable) {
            continue;
        }
        let entries = analysis.directory.in_scope(binding.name, context.scope_of(id));
        let earlier = &entries[..entries.partition_point(|entry| entry.rank < analysis.wiring.rank_of(id))];
        let rivals = earlier.iter().rev().take(RIVALS).filter(|entry| entry.space == Space::Variable);
        let mut spent = (earlier.len() > RIVALS).then_some(Budget::Writers);
        let rival = rivals.filter_map(|entry| entry.via).find(|&rival| {
            let is_together = analysis.can_both_succeed(rival, id);
            let is_unordered = is_together != Some(false) && analysis.may_overlap(context.workflow, rival, id);
            spent = spent.or((is_unordered && is_together.is_none()).then_some(Budget::Branches));
            is_unordered && is_together.is_some()
        });
        if let (None, Some(budget)) = (rival, spent) {
            found.push(Finding::past_budget(context.node(node).site(), budget));
        }
        if let Some(rival) = rival {
            let (name, other) = (context.spell(binding.name), context.title(rival));
            let message =
                format!("{other} and {} may run at once, and both write {}.", context.title(id), quoted(name));
            let finding =
                Finding::new(context.node(node).site(), message).about(name).detail("whichever finishes last wins");
            found.push(finding.suggest(context.words().edges.for_race));
        }
    }
}

/// A loop's own variables are new in each round of a container around that loop.
fn racing_assignments(context: &Context, id: StepId, found: &mut Found) {
    let Some(container) = parallel_container(context, id) else { return };
    let writes = context
        .step(id)
        .reads
        .iter()
        .filter(|read| read.usage.contains(Usage::WRITES) && read.lookup.sorts.has(Space::Variable));
    found.extend(writes.map(|read| in_every_round(context, [id, container], read.name, read.site())));
}

fn in_every_round(context: &Context, steps: [StepId; 2], name: Name, site: Site) -> Finding {
    let ([writer, around], name) = (steps.map(|step| context.title(step)), context.spell(name));
    Finding::new(site, format!("{writer} writes {} in every round of {around}, and those run at once.", quoted(name)))
        .about(name)
        .detail("whichever finishes last wins")
        .suggest("Run the rounds one after another, or collect their results instead.")
}

fn parallel_container(context: &Context, id: StepId) -> Option<StepId> {
    let workflow = context.workflow;
    workflow.container(id)?;
    workflow.container(workflow.outward(id).find(|&inner| workflow.body(workflow.scope_of(inner)).is_parallel)?)
}

/// The different types that each name has been given so far, and by which step.
type Written = rustc_hash::FxHashMap<Name, Vec<(Type, StepId)>>;

fn incompatible_writes(context: &Context, found: &mut Placed) {
    if context.workflow.semantics().typed_variables {
        compare_writes(context, ScopeId::TOP, &mut Written::default(), found);
    }
}

fn compare_writes(context: &Context, scope: ScopeId, written: &mut Written, found: &mut Placed) {
    for &id in &context.workflow.scope(scope).steps {
        let step = context.step(id);
        context.workflow.bodies(id).for_each(|body| compare_writes(context, body, written, found));
        for (index, binding) in step.bindings.iter().enumerate() {
            if binding.space != Space::Variable || !context.analysis.directory.is_crowded(binding.name, Space::Variable)
            {
                continue;
            }
            let (own, earlier) = (
                context.analysis.type_of(BindingId::of_step(id, index), binding),
                written.entry(binding.name).or_default(),
            );
            if earlier.iter().any(|(known, _)| *known == own) {
                continue;
            }
            let mut spent = (earlier.len() == RIVALS).then_some(Budget::Writers);
            let disagrees = |(other, _): &&(Type, StepId)| {
                let agrees = own.is_compatible_with(other);
                spent = spent.or(agrees.is_none().then_some(Budget::Schemas));
                agrees == Some(false)
            };
            let Some((other, rival)) = earlier.iter().find(disagrees) else {
                found.extend(spent.map(|budget| (Some(id), Finding::past_budget(context.heading(id).site(), budget))));
                earlier.extend((earlier.len() < RIVALS).then_some((own, id)));
                continue;
            };
            let name = context.spell(binding.name);
            let message = format!(
                "{} gives {} another shape than {} does.",
                context.title(id),
                quoted(name),
                context.title(*rival)
            );
            let detail = match own.kinds().intersects(other.kinds()) {
                true => "their items or fields differ".to_owned(),
                false => format!("it is {} here, and {} there", own.kinds().describe(), other.kinds().describe()),
            };
            let finding = Finding::new(context.node(binding.node.unwrap_or(step.node)).site(), message)
                .about(name)
                .detail(detail);
            found.push((Some(id), finding.suggest("Store it under a name of its own, or give both the same shape.")));
        }
    }
}
