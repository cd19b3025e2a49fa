//! Every binding, by name, and by the scopes in which it can be seen.

use super::Wiring;
use super::groups::Groups;
use crate::workflow::{Binding, Name, ScopeId, Space, Spaces, StepId, Workflow};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BindingId {
    /// An input or global has none.
    pub step: Option<StepId>,
    index: u32,
}

impl BindingId {
    pub fn of_step(step: StepId, index: usize) -> Self {
        Self { step: Some(step), index: index as u32 }
    }

    pub fn get(self, workflow: &Workflow) -> &Binding {
        match self.step {
            Some(step) => &workflow.step(step).bindings[self.index as usize],
            None => match (self.index as usize).checked_sub(workflow.model.inputs.len()) {
                Some(index) => &workflow.model.globals[index],
                None => &workflow.model.inputs[self.index as usize].binding,
            },
        }
    }
}

/// A binding as one scope sees it.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub binding: BindingId,
    pub space: Space,
    pub scope: ScopeId,
    /// The step of that scope which brings it: its producer, or a container around that.
    pub via: Option<StepId>,
    pub rank: u32,
    name: Name,
}

impl Entry {
    pub fn is_exported(&self) -> bool {
        self.via != self.binding.step
    }
}

#[derive(Clone, Debug)]
pub struct Directory {
    /// For each name, by scope and then rank.
    entries: Groups<Entry>,
    spaces: Vec<Spaces>,
    /// The spaces in which the name is bound more than once.
    crowded: Vec<Spaces>,
}

impl Directory {
    pub(super) fn of(workflow: &Workflow, wiring: &Wiring) -> Self {
        let count = workflow.model.names.count();
        let mut all = Vec::with_capacity(wiring.order().len() * 2);
        let given = workflow.model.inputs.iter().map(|input| &input.binding).chain(&workflow.model.globals);
        for (index, &Binding { name, space, .. }) in (0..).zip(given) {
            let binding = BindingId { step: None, index };
            all.push(Entry { binding, space, scope: ScopeId::TOP, via: None, rank: 0, name });
        }
        for (rank, &id) in (0..).zip(wiring.order()) {
            let step = workflow.step(id);
            all.extend(step.bindings.iter().enumerate().map(|(index, &Binding { name, space, .. })| Entry {
                binding: BindingId::of_step(id, index),
                space,
                scope: step.scope,
                via: Some(id),
                rank,
                name,
            }));
        }
        let (mut spaces, mut crowded) = (vec![Spaces::NONE; count], vec![Spaces::NONE; count]);
        let own = all.len();
        for index in 0..own {
            let entry = all[index];
            if spaces[entry.name.index()].has(entry.space) {
                crowded[entry.name.index()].add(entry.space);
            }
            spaces[entry.name.index()].add(entry.space);
            // A result gets out of one body only, and a variable out of as many as export it.
            let around = entry
                .via
                .filter(|_| entry.scope != ScopeId::TOP)
                .into_iter()
                .flat_map(|step| workflow.outward(step).zip(workflow.outward(step).skip(1)));
            let exporting =
                around.take_while(|&(inner, _)| workflow.scope(workflow.step(inner).scope).exports.has(entry.space));
            for (_, owner) in exporting.take(if entry.space == Space::Result { 1 } else { usize::MAX }) {
                all.push(Entry {
                    scope: workflow.step(owner).scope,
                    via: Some(owner),
                    rank: wiring.rank_of(owner),
                    ..entry
                });
            }
        }
        let mut entries = Groups::sorted_into(count, &all, |entry| entry.name.index());
        if all.len() > own {
            let place = |entry: &Entry| (entry.scope, entry.rank);
            for name in (0..count).filter(|&name| spaces[name] != Spaces::NONE) {
                if !entries.get(name).is_sorted_by_key(place) {
                    entries.get_mut(name).sort_by_key(place);
                }
            }
        }
        Self { entries, spaces, crowded }
    }

    #[inline]
    pub fn everywhere(&self, name: Name) -> &[Entry] {
        self.entries.get(name.index())
    }

    #[inline]
    pub fn in_scope(&self, name: Name, scope: ScopeId) -> &[Entry] {
        let all = self.everywhere(name);
        if all.first().is_some_and(|first| first.scope == scope) && all[all.len() - 1].scope == scope {
            return all;
        }
        &all[all.partition_point(|entry| entry.scope < scope)..all.partition_point(|entry| entry.scope <= scope)]
    }

    /// The spaces in which anything has the name.
    #[inline]
    pub fn spaces_of(&self, name: Name) -> Spaces {
        self.spaces.get(name.index()).copied().unwrap_or_default()
    }

    pub fn is_crowded(&self, name: Name, space: Space) -> bool {
        self.crowded.get(name.index()).is_some_and(|spaces| spaces.has(space))
    }
}
