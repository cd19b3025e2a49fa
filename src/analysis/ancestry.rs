//! Whether one step waits for another, at any distance.
//!
//! Rank, direct edges and a spanning forest answer most questions. The rest take one sweep for 64 steps at a time.

use std::cell::OnceCell;

use super::Wiring;
use crate::workflow::StepId;

#[derive(Clone, Debug)]
pub(super) struct Ancestry {
    /// By rank: the step's place in the forest's preorder, and the size of its subtree.
    forest: Vec<(u32, u32)>,
    /// For each block of 64 ranks: for every rank from there on, which of the 64 it waits for.
    sweeps: Vec<OnceCell<Vec<u64>>>,
}

impl Ancestry {
    pub fn of(wiring: &Wiring) -> Self {
        let order = wiring.order();
        let latest_dependency = |(rank, &step): (u32, &StepId)| {
            wiring.dependencies(step).iter().map(|&other| wiring.rank_of(other)).filter(|&other| other < rank).max()
        };
        let parents: Vec<_> = (0..).zip(order).map(latest_dependency).collect();
        let mut forest = vec![(0, 1); order.len()];
        for (rank, parent) in parents.iter().enumerate().rev() {
            if let Some(parent) = parent {
                forest[*parent as usize].1 += forest[rank].1;
            }
        }
        // The next free place under each step; the last is for the roots.
        let mut free = vec![0; order.len() + 1];
        for (rank, parent) in parents.iter().enumerate() {
            let parent = parent.map_or(order.len(), |parent| parent as usize);
            forest[rank].0 = free[parent];
            free[parent] += forest[rank].1;
            free[rank] = forest[rank].0 + 1;
        }
        Self { forest, sweeps: vec![OnceCell::new(); order.len().div_ceil(64)] }
    }

    pub fn precedes(&self, wiring: &Wiring, earlier: StepId, later: StepId) -> bool {
        let (from, to) = (wiring.rank_of(earlier) as usize, wiring.rank_of(later) as usize);
        if from >= to || !wiring.is_awaited(earlier) || wiring.dependencies(later).is_empty() {
            return false;
        }
        let (place, size) = self.forest[from];
        if (place..place + size).contains(&self.forest[to].0) || wiring.waits_for(later, earlier) {
            return true;
        }
        let first = from - from % 64;
        self.sweeps[from / 64].get_or_init(|| sweep(wiring, first))[to - first] >> (from % 64) & 1 == 1
    }
}

fn sweep(wiring: &Wiring, first: usize) -> Vec<u64> {
    let mut masks = Vec::with_capacity(wiring.order().len() - first);
    for (offset, &step) in wiring.order()[first..].iter().enumerate() {
        let offsets =
            wiring.dependencies(step).iter().filter_map(|&other| (wiring.rank_of(other) as usize).checked_sub(first));
        let own = if offset < 64 { 1 << offset } else { 0 };
        masks.push(offsets.filter_map(|other| masks.get(other)).fold(own, |all: u64, mask| all | mask));
    }
    masks
}
