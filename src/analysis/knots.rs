//! The knots of steps that lead to each other.

use std::cell::OnceCell;
use std::collections::VecDeque;

use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;
use rustc_hash::FxHashMap;

use super::ancestry::Ancestry;
use super::order::Order;
use crate::workflow::{Groups, StepId};

#[derive(Clone, Debug)]
pub(super) struct Knots {
    sources: Groups<StepId>,
    /// For each step, the first of its knot; or itself.
    heads: Vec<StepId>,
    /// Each with several steps, sorted.
    pub all: Vec<Vec<StepId>>,
    /// The order with each knot drawn together into its head.
    condensed: OnceCell<(Order, Ancestry)>,
}

impl Knots {
    /// `sources` has, for each step, those with an edge into it. `order` keeps to as many of these as it can.
    pub fn of(sources: Groups<StepId>, order: &Order) -> Self {
        let count = sources.count();
        let suspects = suspects(order);
        let mut graph = DiGraph::<StepId, ()>::with_capacity(suspects.len(), 2 * suspects.len());
        let mut nodes = vec![None; count];
        for &step in &suspects {
            nodes[step.index()] = Some(graph.add_node(step));
        }
        for node in graph.node_indices() {
            for source in sources.get(graph[node].index()).iter().filter_map(|source| nodes[source.index()]) {
                graph.add_edge(source, node, ());
            }
        }
        let (mut heads, mut all): (Vec<_>, _) = ((0..count as u32).map(StepId).collect(), Vec::new());
        // Unlike `tarjan_scc`, this does not recurse.
        for knot in kosaraju_scc(&graph).into_iter().filter(|knot| knot.len() > 1) {
            let mut knot: Vec<_> = knot.into_iter().map(|node| graph[node]).collect();
            knot.sort_unstable();
            knot.iter().for_each(|step| heads[step.index()] = knot[0]);
            all.push(knot);
        }
        all.sort_unstable_by_key(|knot| knot[0]);
        Self { sources, heads, all, condensed: OnceCell::new() }
    }

    pub fn head_of(&self, step: StepId) -> StepId {
        self.heads[step.index()]
    }

    pub fn are_tied(&self, one: StepId, other: StepId) -> bool {
        self.head_of(one) == self.head_of(other)
    }

    pub fn is_in_knot(&self, step: StepId) -> bool {
        self.sources.get(step.index()).iter().any(|&source| source != step && self.are_tied(source, step))
    }

    /// Whether edges lead from one step to another, be it round a knot.
    pub fn leads(&self, from: StepId, to: StepId) -> bool {
        if self.are_tied(from, to) {
            return from != to || self.sources.get(to.index()).iter().any(|&source| self.are_tied(source, to));
        }
        let (order, ancestry) = self.condensed.get_or_init(|| self.condense());
        ancestry.precedes(order, self.head_of(from), self.head_of(to))
    }

    fn condense(&self) -> (Order, Ancestry) {
        let steps = (0..self.heads.len() as u32).map(StepId);
        let mut pairs: Vec<_> = steps
            .clone()
            .flat_map(|step| self.sources.get(step.index()).iter().map(move |&source| (step, source)))
            .map(|(step, source)| (self.head_of(step), self.head_of(source)))
            .filter(|(step, source)| step != source)
            .collect();
        pairs.sort_unstable();
        pairs.dedup();
        let dependencies = Groups::sorted_into(self.heads.len(), &pairs, |(step, _)| step.index());
        let order = Order::of(dependencies.map(|(_, source)| source), steps);
        let ancestry = Ancestry::of(&order);
        (order, ancestry)
    }

    /// A shortest way round from the knot's first step, in the order of the edges.
    pub fn shortest_cycle(&self, knot: &[StepId]) -> Vec<StepId> {
        let start = knot[0];
        let mut leads_to = FxHashMap::default();
        let mut queue = VecDeque::from([start]);
        while let Some(step) = queue.pop_front() {
            for &source in self.sources.get(step.index()).iter().filter(|&&source| source != step) {
                if source == start {
                    let onward = std::iter::successors(Some(step), |at| leads_to.get(at).copied());
                    return [start].into_iter().chain(onward.take_while(|&at| at != start)).collect();
                }
                if self.are_tied(source, start) && !leads_to.contains_key(&source) {
                    leads_to.insert(source, step);
                    queue.push_back(source);
                }
            }
        }
        knot.to_vec()
    }
}

/// The steps that may lie on a circle: those from a step to the last one that it waits for against the order.
fn suspects(order: &Order) -> Vec<StepId> {
    let mut end = 0;
    let is_passed_over = |&(rank, step): &(u32, StepId)| {
        let later = order.dependencies_of(step).iter().map(|&other| order.rank_of(other)).filter(|&other| other > rank);
        end = later.fold(end, |end, other| end.max(other + 1));
        rank < end
    };
    (0..).zip(order.steps.iter().copied()).filter(is_passed_over).map(|(_, step)| step).collect()
}
