//! Whether one step waits for another, at any distance.
//!
//! Rank, direct edges and a spanning forest answer most questions. The rest take one sweep for 64 steps at a time.

use std::cell::OnceCell;

use super::order::Order;
use crate::workflow::StepId;

#[derive(Clone, Debug)]
pub(super) struct Ancestry {
    /// By rank: the step's place in the forest's preorder, and the size of its subtree.
    forest: Vec<(u32, u32)>,
    /// For each block of 64 ranks: for every rank from there on, which of the 64 it waits for.
    sweeps: Vec<OnceCell<Vec<u64>>>,
}

impl Ancestry {
    pub fn of(order: &Order) -> Self {
        let latest_dependency = |(rank, &step): (u32, &StepId)| {
            order.dependencies_of(step).iter().map(|&other| order.rank_of(other)).filter(|&other| other < rank).max()
        };
        let parents: Vec<_> = (0..).zip(&order.steps).map(latest_dependency).collect();
        let mut forest = vec![(0, 1); order.steps.len()];
        for (rank, parent) in parents.iter().enumerate().rev() {
            if let Some(parent) = parent {
                forest[*parent as usize].1 += forest[rank].1;
            }
        }
        // The next free place under each step; the last is for the roots.
        let mut free = vec![0; order.steps.len() + 1];
        for (rank, parent) in parents.iter().enumerate() {
            let parent = parent.map_or(order.steps.len(), |parent| parent as usize);
            forest[rank].0 = free[parent];
            free[parent] += forest[rank].1;
            free[rank] = forest[rank].0 + 1;
        }
        Self { forest, sweeps: vec![OnceCell::new(); order.steps.len().div_ceil(64)] }
    }

    pub fn precedes(&self, order: &Order, earlier: StepId, later: StepId) -> bool {
        let (from, to) = (order.rank_of(earlier) as usize, order.rank_of(later) as usize);
        if from >= to || !order.is_awaited(earlier) || order.dependencies_of(later).is_empty() {
            return false;
        }
        let (place, size) = self.forest[from];
        if (place..place + size).contains(&self.forest[to].0) || order.waits_for(later, earlier) {
            return true;
        }
        let first = from - from % 64;
        self.sweeps[from / 64].get_or_init(|| sweep(order, first))[to - first] >> (from % 64) & 1 == 1
    }
}

fn sweep(order: &Order, first: usize) -> Vec<u64> {
    let mut masks = Vec::with_capacity(order.steps.len() - first);
    for (offset, &step) in order.steps[first..].iter().enumerate() {
        let offsets =
            order.dependencies_of(step).iter().filter_map(|&other| (order.rank_of(other) as usize).checked_sub(first));
        let own = if offset < 64 { 1 << offset } else { 0 };
        masks.push(offsets.filter_map(|other| masks.get(other)).fold(own, |all: u64, mask| all | mask));
    }
    masks
}
