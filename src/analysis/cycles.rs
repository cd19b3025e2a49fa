//! Finds the knots of steps that wait for each other.

use std::collections::VecDeque;

use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;
use rustc_hash::FxHashMap;

use super::groups::Groups;
use crate::workflow::StepId;

/// One cycle for each knot, and all the steps that are in any.
pub(super) fn find(count: usize, dependencies: &Groups<StepId>) -> (Vec<Vec<StepId>>, Vec<StepId>) {
    let edges = (0..count).flat_map(|step| dependencies.get(step).iter().map(move |other| (step as u32, other.0)));
    let (mut cycles, mut members) = (Vec::new(), Vec::new());
    // Unlike `tarjan_scc`, this does not recurse.
    for knot in kosaraju_scc(&DiGraph::<(), ()>::from_edges(edges)).into_iter().filter(|knot| knot.len() > 1) {
        let mut knot: Vec<_> = knot.into_iter().map(|node| StepId(node.index() as u32)).collect();
        knot.sort_by_key(|&step| step);
        cycles.push(shortest_cycle(&knot, dependencies));
        members.append(&mut knot);
    }
    (cycles, members)
}

/// Starts at the knot's first step. Each step waits for the next, and the last for the first.
fn shortest_cycle(knot: &[StepId], dependencies: &Groups<StepId>) -> Vec<StepId> {
    let start = knot[0];
    let mut came_from = FxHashMap::default();
    let mut queue = VecDeque::from([start]);
    while let Some(step) = queue.pop_front() {
        for &next in dependencies.get(step.index()) {
            if next == start {
                let mut cycle: Vec<_> = std::iter::successors(Some(step), |at| came_from.get(at).copied()).collect();
                cycle.reverse();
                return cycle;
            }
            if knot.binary_search(&next).is_ok() && *came_from.entry(next).or_insert(step) == step {
                queue.push_back(next);
            }
        }
    }
    knot.to_vec()
}
