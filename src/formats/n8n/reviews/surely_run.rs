//! Reads of a node that may not have run. A node runs once for each edge that brings it items, and waits for no other,
//! so only a node on every way to the reader has surely run.

use rustc_hash::{FxHashMap, FxHashSet};

use super::super::expressions::GUARD;
use super::super::kinds::NodeType;
use super::flow::feeding;
use super::{type_of, written};
use crate::analysis::{Standing, Verdict};
use crate::base::text::quoted;
use crate::rules::{Context, Placed};
use crate::workflow::{Budget, Finding, Read, StepId, Usage};

/// The nodes that all the searches of one check may visit.
const VISITS: usize = 2_000_000;
/// How far back a single line of nodes is followed before a search is made.
const NEAR_NODES: usize = 32;

struct Searches<'c> {
    context: &'c Context<'c>,
    /// By the node that is read: for each step, whether that has surely run before it.
    made: FxHashMap<StepId, Vec<bool>>,
}

pub fn doubtful_reads(context: &Context, found: &mut Placed) {
    let (workflow, mut searches) = (context.workflow, Searches { context, made: FxHashMap::default() });
    let guard = workflow.model.names.find(GUARD);
    let guards: Vec<_> = workflow
        .steps()
        .filter(|(_, step)| step.mentions.iter().any(|&name| Some(name) == guard))
        .map(|(id, _)| id)
        .collect();
    // Whatever a guard leads to, found in one pass.
    let (mut are_guarded, mut open) = (vec![false; workflow.model.steps.len()], guards);
    while let Some(step) = open.pop() {
        let next = context.wiring().leaving(workflow, step).filter(|(_, edge)| edge.orders()).map(|(_, edge)| edge.to);
        open.extend(next.filter(|to| !std::mem::replace(&mut are_guarded[to.index()], true)));
    }
    let is_plain = |read: &Read| !read.usage.intersects(Usage::ONLY_NAMED | Usage::CONDITIONAL | Usage::DORMANT);
    let mut seen = FxHashSet::default();
    for (id, _) in
        workflow.steps().filter(|(id, step)| !step.reads.is_empty() && !context.analysis.is_parked(workflow, *id))
    {
        let is_part = context.wiring().has(id, Standing::PART);
        let mut places = if is_part { context.analysis.owners_of(workflow, id).unwrap_or_default() } else { vec![id] };
        places.retain(|&place| !context.analysis.is_parked(workflow, place));
        for (read, resolution) in
            context.reads(id).filter(|(read, resolution)| is_plain(read) && resolution.verdict == Verdict::Found)
        {
            let Some(source) =
                resolution.source.and_then(|source| source.step).filter(|&source| seen.insert((id, source)))
            else {
                continue;
            };
            let verdicts: Option<Vec<_>> = places
                .iter()
                .map(|&place| Some(searches.has_surely_run(source, place)? || are_guarded[place.index()]))
                .collect();
            let Some(verdicts) = verdicts else {
                return found.push((Some(id), Finding::past_budget(read.site(), Budget::Branches)));
            };
            if !verdicts.is_empty() && !verdicts.contains(&true) {
                let name = context.spell(read.name);
                let finding = Finding::new(
                    read.site(),
                    format!("{} reads {}, but can run when that node has not.", context.title(id), quoted(name)),
                );
                found.push((
                    Some(id),
                    finding
                        .about(name)
                        .detail("a path to this node skips that one")
                        .suggest(context.words().for_skipped_result),
                ));
            }
        }
    }
}

impl Searches<'_> {
    /// `None` past the budget.
    fn has_surely_run(&mut self, source: StepId, reader: StepId) -> Option<bool> {
        let (context, steps) = (self.context, self.context.workflow.model.steps.len());
        let only_source =
            |&step: &StepId| if let [only] = context.wiring().dependencies(step) { Some(*only) } else { None };
        if std::iter::successors(Some(reader), only_source).take(NEAR_NODES).any(|step| step == source)
            || context.wiring().is_adrift(reader)
        {
            return Some(true);
        }
        if !self.made.contains_key(&source) && self.made.len() * (steps + context.workflow.edges.all().len()) > VISITS {
            return None;
        }
        Some(self.made.entry(source).or_insert_with(|| search(context, source))[reader.index()])
    }
}

fn search(context: &Context, source: StepId) -> Vec<bool> {
    let (wiring, mut is_sure) = (context.wiring(), vec![false; context.workflow.model.steps.len()]);
    for id in wiring.ranks_of(context.scope_of(source)).map(|rank| wiring.at_rank(rank)) {
        // After "done", the loop's body has run.
        let ends_its_loop = |edge: &crate::workflow::Edge| {
            type_of(context, edge.from) == NodeType::Base("splitInBatches")
                && edge.from_port != written(context, edge.from).loop_output()
                && wiring.precedes(edge.from, source)
                && wiring.leaving(context.workflow, edge.from).any(|(_, batch)| {
                    batch.from_port != edge.from_port && (batch.to == source || wiring.precedes(batch.to, source))
                })
        };
        let edges = feeding(context, id).filter(|edge| wiring.rank_of(edge.from) < wiring.rank_of(id));
        let mut inputs: Vec<_> =
            edges.map(|edge| (edge.to_port, is_sure[edge.from.index()] || ends_its_loop(edge))).collect();
        let (some, all) = (inputs.iter().any(|&(_, sure)| sure), inputs.iter().all(|&(_, sure)| sure));
        is_sure[id.index()] = match type_of(context, id) {
            _ if id == source => true,
            NodeType::Base("merge" | "compareDatasets") if some && !all => {
                let appends = type_of(context, id) == NodeType::Base("merge")
                    && written(context, id).word("mode", "append") == "append";
                inputs.sort_unstable();
                let on_one_input = inputs.chunk_by(|one, other| one.0 == other.0).any(|input| input[0].1);
                on_one_input && (!appends || context.analysis.always_runs_with(source, id))
            }
            _ => some && all,
        };
    }
    is_sure
}
