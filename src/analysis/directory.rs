//! Every binding, by name, and by the scopes in which it can be seen.

use std::cell::OnceCell;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Wiring;
use crate::base::text::squeezed;
use crate::workflow::{Binding, Groups, Ids, Name, ScopeId, Space, Spaces, StepId, Workflow};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BindingId {
    /// Those of the header have none.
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
            None => match (self.index as usize).checked_sub(workflow.header().inputs.len()) {
                Some(index) => &workflow.header().globals[index],
                None => &workflow.header().inputs[self.index as usize].binding,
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
    /// By step: it writes a variable.
    writers: Vec<bool>,
    results: OnceCell<ResultNames>,
    has_dotted_names: OnceCell<bool>,
}

/// For workflows in which a result need not go by its step's id.
#[derive(Clone, Debug, Default)]
struct ResultNames {
    /// Without case and spaces, where the engine compares them so.
    squeezed: FxHashMap<String, Name>,
    /// Those that stand for several steps.
    ambiguous: FxHashSet<Name>,
}

impl Directory {
    pub(super) fn of(workflow: &Workflow, wiring: &Wiring) -> Self {
        let count = workflow.model.names.count();
        let mut all = Vec::with_capacity(wiring.order().len() * 2);
        let given = workflow.header().inputs.iter().map(|input| &input.binding).chain(&workflow.header().globals);
        for (index, &Binding { name, space, .. }) in (0..).zip(given) {
            let binding = BindingId { step: None, index };
            all.push(Entry { binding, space, scope: ScopeId::TOP, via: None, rank: 0, name });
        }
        let entries_of = |id: StepId, scope: ScopeId, rank: u32| {
            let entry = move |(index, &Binding { name, space, .. }): (usize, &Binding)| Entry {
                binding: BindingId::of_step(id, index),
                space,
                scope,
                via: Some(id),
                rank,
                name,
            };
            workflow.step(id).bindings.iter().enumerate().map(entry)
        };
        for &id in &workflow.nesting.declarers {
            all.extend(entries_of(id, ScopeId::TOP, 0).filter(|entry| entry.space == Space::Input));
        }
        for (rank, &id) in (0..).zip(wiring.order()) {
            all.extend(entries_of(id, workflow.scope_of(id), rank).filter(|entry| entry.space != Space::Input));
        }
        let (mut spaces, mut crowded) = (vec![Spaces::NONE; count], vec![Spaces::NONE; count]);
        let (own, mut writers) = (all.len(), vec![false; workflow.model.steps.len()]);
        for index in 0..own {
            let entry = all[index];
            if spaces[entry.name.index()].has(entry.space) {
                crowded[entry.name.index()].add(entry.space);
            }
            spaces[entry.name.index()].add(entry.space);
            entry.via.filter(|_| entry.space == Space::Variable).inspect(|step| writers[step.index()] = true);
            // A result gets out of one body only, and a variable out of as many as export it.
            let around = entry
                .via
                .filter(|_| entry.scope != ScopeId::TOP)
                .into_iter()
                .flat_map(|step| workflow.outward(step).zip(workflow.outward(step).skip(1)));
            let exporting =
                around.take_while(|&(inner, _)| workflow.body(workflow.scope_of(inner)).exports.has(entry.space));
            for (_, owner) in exporting.take(if entry.space == Space::Result { 1 } else { usize::MAX }) {
                all.push(Entry {
                    scope: workflow.scope_of(owner),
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
        Self { entries, spaces, crowded, writers, results: OnceCell::new(), has_dotted_names: OnceCell::new() }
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

    pub fn has_dotted_names(&self, workflow: &Workflow) -> bool {
        let is_bound = |name: Name| self.spaces_of(name) != Spaces::NONE;
        *self.has_dotted_names.get_or_init(|| workflow.model.names.holding(b'.').any(is_bound))
    }

    /// The step whose result has this name.
    pub fn result_named(&self, name: Name) -> Option<StepId> {
        let results = self.everywhere(name).iter().take_while(|_| self.spaces_of(name).has(Space::Result));
        results.into_iter().find(|entry| entry.space == Space::Result)?.binding.step
    }

    /// The step's own binding of that name. It searches the shorter of the two lists.
    pub fn bound_by(&self, workflow: &Workflow, step: StepId, name: Name, spaces: Spaces) -> Option<BindingId> {
        let (bindings, entries) = (&workflow.step(step).bindings, self.everywhere(name));
        if bindings.len() <= entries.len() {
            let index = bindings.iter().rposition(|one| one.name == name && spaces.has(one.space))?;
            return Some(BindingId::of_step(step, index));
        }
        entries
            .iter()
            .rfind(|entry| entry.binding.step == Some(step) && spaces.has(entry.space))
            .map(|entry| entry.binding)
    }

    /// The name of the result that differs from this spelling in case and spaces alone.
    pub fn unsqueezed(&self, workflow: &Workflow, spelling: &str) -> Option<Name> {
        self.result_names(workflow).squeezed.get(&squeezed(spelling)).copied()
    }

    #[inline]
    pub fn is_ambiguous(&self, workflow: &Workflow, name: Name) -> bool {
        let semantics = workflow.semantics();
        (semantics.folds_names || (self.is_crowded(name, Space::Result) && semantics.ids == Ids::Global))
            && self.result_names(workflow).ambiguous.contains(&name)
    }

    fn result_names(&self, workflow: &Workflow) -> &ResultNames {
        self.results.get_or_init(|| {
            let (mut names, mut owners) = (ResultNames::default(), FxHashMap::default());
            for (_, step) in workflow.steps() {
                for own in
                    step.bindings.iter().filter(|binding| binding.space == Space::Result).map(|binding| binding.name)
                {
                    let usual = match workflow.semantics().folds_names {
                        true => *names.squeezed.entry(squeezed(workflow.spell(own))).or_insert(own),
                        false => own,
                    };
                    // Steps that share an id have that fault.
                    let id = step.id.map(|id| id.name);
                    if *owners.entry(usual).or_insert(id) != id {
                        names.ambiguous.extend([usual, own]);
                    }
                }
            }
            names
        })
    }

    pub fn writes_variable(&self, step: StepId) -> bool {
        self.writers[step.index()]
    }

    pub fn is_crowded(&self, name: Name, space: Space) -> bool {
        self.crowded.get(name.index()).is_some_and(|spaces| spaces.has(space))
    }
}
