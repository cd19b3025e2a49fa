//! The knots of steps that lead to each other.

use std::cell::OnceCell;
use std::collections::VecDeque;

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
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
    /// `sources` has, for each step, those with an edge into it.
    pub fn of(sources: Groups<StepId>) -> Self {
        let count = sources.count();
        let mut graph = DiGraph::<(), ()>::with_capacity(count, sources.all().len());
        for _ in 0..count {
            graph.add_node(());
        }
        for step in 0..count {
            for source in sources.get(step) {
                graph.add_edge(NodeIndex::new(source.index()), NodeIndex::new(step), ());
            }
        }
        let (mut heads, mut all): (Vec<_>, _) = ((0..count as u32).map(StepId).collect(), Vec::new());
        // Unlike `tarjan_scc`, this does not recurse.
        for knot in kosaraju_scc(&graph).into_iter().filter(|knot| knot.len() > 1) {
            let mut knot: Vec<_> = knot.into_iter().map(|node| StepId(node.index() as u32)).collect();
            knot.sort_unstable();
            knot.iter().for_each(|step| heads[step.index()] = knot[0]);
            all.push(knot);
        }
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
