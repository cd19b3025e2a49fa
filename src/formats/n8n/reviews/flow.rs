//! Loops that stop after one batch, and merges that never get both inputs.

use super::super::kinds::{NodeType, Written};
use super::super::layout::Layout;
use super::{live, type_of, written};
use crate::rules::{Context, Placed};
use crate::workflow::{Edge, Finding, Marks, StepId};

/// The nodes before a merge's input that are searched for a choice.
const SEARCHED_NODES: usize = 64;

pub fn open_loops(context: &Context, found: &mut Placed) {
    let (workflow, wiring) = (context.workflow, context.wiring());
    for (id, node) in
        live(context, |kind| kind == NodeType::Base("splitInBatches")).filter(|_| workflow.edges.loose.is_empty())
    {
        let mut batches = wiring.leaving(workflow, id).filter(|(_, edge)| edge.from_port == node.loop_output());
        if !batches.any(|(_, edge)| wiring.are_in_one_loop(id, edge.to)) {
            let finding = Finding::new(
                context.heading(id).site(),
                format!("Nothing leads back to {} from its \"loop\" output.", context.title(id)),
            );
            found.push((
                Some(id),
                finding
                    .detail("only the first batch is handled, and \"done\" is never taken")
                    .suggest("Connect the last node of the loop to it."),
            ));
        }
    }
}

fn needs_both(merge: Written) -> bool {
    let pairs = match merge.version {
        3.0.. => matches!(merge.word("combineBy", ""), "combineByPosition" | "combineAll"),
        _ => matches!(merge.word("combinationMode", ""), "mergeByPosition" | "multiplex"),
    };
    merge.version >= 2.0
        && match merge.word("mode", "append") {
            "chooseBranch" => true,
            "combine" => pairs && !merge.may_be_set("options/includeUnpaired"),
            _ => false,
        }
}

/// The main connections into a node along which something can come.
pub fn feeding<'c>(context: &'c Context, id: StepId) -> impl Iterator<Item = &'c Edge> + Clone {
    let entering = context.workflow.edges.entering(id).iter();
    entering
        .filter(|edge| edge.orders() && !edge.marks.contains(Marks::STALE) && !context.analysis.never_starts(edge.from))
}

pub fn stalled_merges(context: &Context, found: &mut Placed) {
    for (id, merge) in live(context, |kind| kind == NodeType::Base("merge"))
        .filter(|&(id, merge)| needs_both(merge) && !context.wiring().is_adrift(id))
    {
        // In the older order, a merge that waits makes the nodes before its other input run.
        let order = Layout::of(merge.node.root()).around(merge.node).follow("/settings/executionOrder");
        if order.is_none_or(|order| order.spelling() != "v1") || !context.workflow.has_start(context.scope_of(id)) {
            continue;
        }
        let inputs =
            [0, 1].map(|input| feeding(context, id).filter(|edge| edge.to_port == Some(input)).collect::<Vec<_>>());
        let why = match (inputs.iter().position(Vec::is_empty), &inputs) {
            (Some(input), _) => format!("nothing comes into its input {}", input + 1),
            (None, [first, second]) => {
                let (first, second) = (choices_before(context, first), choices_before(context, second));
                let parts_them = |edge: &&&Edge| {
                    second.iter().any(|other| other.from == edge.from && other.from_port != edge.from_port)
                };
                let Some(edge) = first.iter().find(parts_them) else { continue };
                format!("they come from different outputs of {}", context.title(edge.from))
            }
        };
        let finding = Finding::new(
            context.heading(id).site(),
            format!("{} needs both its inputs, but {why}.", context.title(id)),
        );
        found.push((
            Some(id),
            finding
                .detail("the run ends there, as a success")
                .suggest("Set its mode to Append, or connect both inputs to what runs together."),
        ));
    }
}

/// The edges out of an If or a Switch that all items on these edges have taken.
fn choices_before<'c>(context: &'c Context, edges: &[&'c Edge]) -> Vec<&'c Edge> {
    let only = |edge: &&'c Edge| {
        let mut feeding = feeding(context, edge.from);
        feeding.next().filter(|_| feeding.next().is_none())
    };
    let is_choice = |edge: &&Edge| {
        let source = || written(context, edge.from);
        matches!(type_of(context, edge.from), NodeType::Base("if" | "switch"))
            && !source().may_be_set("options/allMatchingOutputs")
    };
    let first = if let [only] = edges { Some(*only) } else { None };
    std::iter::successors(first, only).take(SEARCHED_NODES).filter(is_choice).collect()
}
