//! Helpers for checks of the whole graph, shared by several formats.

use crate::formats::lowering::empty_workflow;
use crate::rules::{Context, Placed, Review};
use crate::workflow::{Finding, Flaw, ScopeId};

pub const ONLY_NOTES: Review = Review { flaw: Flaw::EmptyWorkflow, run: only_notes };

fn only_notes(context: &Context, found: &mut Placed) {
    let workflow = context.workflow;
    let lists = workflow
        .scopes()
        .filter(|&scope| workflow.scope(scope).steps.is_empty())
        .filter_map(|scope| workflow.body(scope).list);
    let with_notes = lists.map(|list| context.node(list)).filter(|list| !list.has_no_members());
    found.extend(with_notes.map(|list| (None, empty_workflow(list.key()).finding.detail("it has only sticky notes"))));
}

/// For something that the graph lacks. There is none if it has no steps, or one that may be what is lacking.
pub fn about_graph(context: &Context, message: &str) -> Option<Finding> {
    let steps = &context.workflow.scope(ScopeId::TOP).steps;
    let is_clear = !steps.is_empty() && steps.iter().all(|&id| !context.step(id).is_damaged());
    let list = context.workflow.header().top.list.filter(|_| is_clear)?;
    Some(Finding::new(context.node(list).key().site(), message))
}
