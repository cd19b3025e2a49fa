//! An order in which each step comes after those that it waits for.

use crate::workflow::{Groups, StepId};

const UNRANKED: u32 = u32::MAX;
const ON_THE_WAY: u32 = u32::MAX - 1;

#[derive(Clone, Debug)]
pub(super) struct Order {
    /// For each step, sorted and without repeats or the step itself.
    pub dependencies: Groups<StepId>,
    pub steps: Vec<StepId>,
    ranks: Vec<u32>,
    awaited: Vec<bool>,
    /// If not, some steps come before one that they wait for.
    pub is_acyclic: bool,
}

impl Order {
    /// Keeps to `sequence`, which holds every step once, wherever it can.
    pub fn of(dependencies: Groups<StepId>, sequence: impl Iterator<Item = StepId>) -> Self {
        let count = dependencies.count();
        let (mut steps, mut ranks, mut is_acyclic) = (Vec::with_capacity(count), vec![UNRANKED; count], true);
        let mut way: Vec<(StepId, usize)> = Vec::new();
        for start in sequence {
            if ranks[start.index()] != UNRANKED {
                continue;
            }
            let ready = dependencies.get(start.index()).iter().take_while(|other| ranks[other.index()] < ON_THE_WAY);
            way.push((start, ready.count()));
            while let Some((step, visited)) = way.pop() {
                let Some(&next) = dependencies.get(step.index()).get(visited) else {
                    ranks[step.index()] = steps.len() as u32;
                    steps.push(step);
                    continue;
                };
                ranks[step.index()] = ON_THE_WAY;
                way.push((step, visited + 1));
                match ranks[next.index()] {
                    UNRANKED => way.push((next, 0)),
                    rank => is_acyclic &= rank != ON_THE_WAY,
                }
            }
        }
        let mut awaited = vec![false; count];
        dependencies.all().iter().for_each(|dependency| awaited[dependency.index()] = true);
        Self { dependencies, steps, ranks, awaited, is_acyclic }
    }

    #[inline]
    pub fn rank_of(&self, step: StepId) -> u32 {
        self.ranks[step.index()]
    }

    #[inline]
    pub fn dependencies_of(&self, step: StepId) -> &[StepId] {
        self.dependencies.get(step.index())
    }

    #[inline]
    pub fn waits_for(&self, step: StepId, dependency: StepId) -> bool {
        self.dependencies_of(step).binary_search(&dependency).is_ok()
    }

    #[inline]
    pub fn is_awaited(&self, step: StepId) -> bool {
        self.awaited[step.index()]
    }
}
