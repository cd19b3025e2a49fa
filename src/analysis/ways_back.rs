//! Which edges of a legal circle lead back. The rest give the order of the first round.

use std::collections::VecDeque;

use super::knots::Knots;
use crate::workflow::{Cycles, Edge, EdgeId, Groups, StepId, Workflow};

/// For each edge, whether it leads back.
pub(super) fn find(workflow: &Workflow, outgoing: &Groups<EdgeId>, knots: &Knots) -> Vec<bool> {
    let graph = Graph { workflow, outgoing };
    let (levels, entries) = graph.levels();
    let goes_down = |edge: &Edge| {
        let [from, to] = [edge.from, edge.to].map(|step| levels[step.index()]);
        edge.orders() && knots.are_tied(edge.from, edge.to) && (to < from || (to == from && edge.may_lead_back()))
    };
    let mut leads_back: Vec<_> = workflow.edges.all().iter().map(goes_down).collect();
    if workflow.semantics().cycles == Cycles::Allow {
        graph.mark_retreating(&entries, &mut leads_back);
    }
    leads_back
}

struct Graph<'w> {
    workflow: &'w Workflow,
    outgoing: &'w Groups<EdgeId>,
}

impl Graph<'_> {
    /// For each step, the fewest edges marked as leading back that a run takes to reach it; and where runs enter.
    fn levels(&self) -> (Vec<u32>, Vec<StepId>) {
        let (workflow, mut entries) = (self.workflow, Vec::new());
        let mut levels = vec![u32::MAX; workflow.model.steps.len()];
        let entering = |step: StepId| workflow.edges.entering(step).iter().filter(|edge| edge.orders());
        let preferences: [&dyn Fn(StepId) -> bool; 4] = [
            &|step| workflow.starts(workflow.scope_of(step)).binary_search(&step).is_ok(),
            &|step| entering(step).next().is_none() && !workflow.has_start(workflow.scope_of(step)),
            &|step| entering(step).all(Edge::may_lead_back),
            &|_| true,
        ];
        let mut queue = VecDeque::new();
        for is_preferred in preferences {
            for entry in (0..levels.len() as u32).map(StepId) {
                if levels[entry.index()] == u32::MAX && is_preferred(entry) {
                    entries.push(entry);
                    queue.push_back((entry, 0));
                    self.spread(&mut queue, &mut levels);
                }
            }
        }
        (levels, entries)
    }

    fn spread(&self, queue: &mut VecDeque<(StepId, u32)>, levels: &mut [u32]) {
        while let Some((step, level)) = queue.pop_front() {
            if levels[step.index()] != u32::MAX {
                continue;
            }
            levels[step.index()] = level;
            for edge in self.outgoing.get(step.index()).iter().map(|&edge| self.workflow.edges.get(edge)) {
                match edge.may_lead_back() {
                    _ if !edge.orders() => {}
                    true => queue.push_back((edge.to, level + 1)),
                    false => queue.push_front((edge.to, level)),
                }
            }
        }
    }

    /// Those that a search in depth finds to lead to a step on its own way.
    fn mark_retreating(&self, entries: &[StepId], leads_back: &mut [bool]) {
        let count = self.workflow.model.steps.len();
        let (mut is_seen, mut is_on_the_way) = (vec![false; count], vec![false; count]);
        let mut way: Vec<(StepId, usize)> = entries.iter().rev().map(|&entry| (entry, 0)).collect();
        while let Some((step, visited)) = way.pop() {
            if visited == 0 && std::mem::replace(&mut is_seen[step.index()], true) {
                continue;
            }
            let next = self.outgoing.get(step.index()).get(visited);
            is_on_the_way[step.index()] = next.is_some();
            let Some(&id) = next else { continue };
            way.push((step, visited + 1));
            let edge = self.workflow.edges.get(id);
            if edge.orders() && !leads_back[id as usize] {
                leads_back[id as usize] = is_on_the_way[edge.to.index()];
                way.push((edge.to, 0));
            }
        }
    }
}
