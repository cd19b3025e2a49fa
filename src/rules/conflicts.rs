//! Steps that fight over one name.

use super::prelude::*;
use crate::workflow::Space;

/// Earlier writers that each one is compared with.
const RIVALS: usize = 32;

pub static CONFLICTING_WRITES: Rule = Rule {
    id: "conflicting-writes",
    level: Level::Warning,
    about: Roles::STEP,
    checks: &[Check::Wired(racing_writes)],
    summary: "One variable is written by steps that may run at once.",
    explanation: "Whichever finishes last wins. Writers on branches that exclude each other, or one after the other, are fine.",
    example: Example::new(
        flow!("{id: short, writes: text, instructions: Write a line.}", "{id: long, writes: text, instructions: Write a page.}", "{id: polish, depends_on: [short, long], instructions: \"Polish {text}.\"}" => "polish"),
        "id: long,",
        "id: long, depends_on: [short],",
    ),
};

fn racing_writes(context: &Context, id: StepId, found: &mut Findings) {
    let (step, analysis) = (context.step(id), context.analysis);
    for binding in step.bindings.iter().filter(|binding| binding.space == Space::Variable) {
        let Some(node) = binding.node.filter(|_| analysis.directory.is_crowded(binding.name, Space::Variable)) else {
            continue;
        };
        let entries = analysis.directory.in_scope(binding.name, step.scope);
        let earlier = entries[..entries.partition_point(|entry| entry.rank < analysis.wiring.rank_of(id))].iter().rev();
        let mut rivals =
            earlier.take(RIVALS).filter(|entry| entry.space == Space::Variable).filter_map(|entry| entry.via);
        if let Some(rival) = rivals.find(|&rival| analysis.can_both_succeed(rival, id) && !analysis.precedes(rival, id))
        {
            let (name, other) = (context.spell(binding.name), context.title(rival));
            let message =
                format!("{other} and {} may run at once, and both write {}.", context.title(id), quoted(name));
            let finding =
                Finding::new(context.node(node).site(), message).about(name).detail("whichever finishes last wins");
            found.push(finding.suggest("Give each a variable of its own, or make one wait for the other."));
        }
    }
}
