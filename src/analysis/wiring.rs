//! Who waits for whom, and an order in which the steps can run.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::groups::Groups;
use crate::workflow::{Name, ScopeId, Step, StepId, Traits, Workflow};

const EVERYWHERE: ScopeId = ScopeId(u32::MAX);
const UNRANKED: u32 = u32::MAX;
const ON_THE_WAY: u32 = u32::MAX - 1;

#[derive(Clone, Debug)]
pub struct Wiring {
    by_id: FxHashMap<(ScopeId, Name), StepId>,
    /// For each step, sorted and without repeats or the step itself.
    dependencies: Groups<StepId>,
    /// Scope by scope, each step after those that it waits for.
    order: Vec<StepId>,
    ranks: Vec<u32>,
    scope_starts: Vec<u32>,
    awaited: Vec<bool>,
    /// One of the step's own edges leads nowhere.
    broken: Vec<bool>,
    adrift: Vec<bool>,
    stray_targets: bool,
    intended_names: FxHashSet<Name>,
    /// Each is a shortest way round, from its first step in the document.
    pub cycles: Vec<Vec<StepId>>,
    /// Steps whose id an earlier step of their scope has, each with that step.
    pub duplicates: Vec<(StepId, StepId)>,
}

impl Wiring {
    pub(super) fn of(workflow: &Workflow) -> Self {
        let count = workflow.model.steps.len();
        let mut wiring = Self {
            by_id: FxHashMap::with_capacity_and_hasher(count, Default::default()),
            dependencies: Groups::with_capacity(count),
            order: Vec::new(),
            ranks: Vec::new(),
            scope_starts: Vec::new(),
            awaited: Vec::new(),
            broken: vec![false; count],
            adrift: Vec::new(),
            stray_targets: false,
            intended_names: FxHashSet::default(),
            cycles: Vec::new(),
            duplicates: Vec::new(),
        };
        wiring.register_ids(workflow);
        let (mut found, mut latest) = (Vec::new(), vec![None; workflow.model.scopes.len()]);
        for (id, step) in workflow.steps() {
            wiring.link(id, step, &mut found);
            found.extend(latest[step.scope.0 as usize].replace(id).filter(|_| workflow.scope(step.scope).ordered));
            wiring.dependencies.push_group(&found);
        }
        wiring.arrange(workflow);
        wiring
    }

    /// After one step's dependencies have changed. Says whether the order has not, and whether the steps adrift have not.
    pub(super) fn rewire(&mut self, workflow: &Workflow, id: StepId) -> (bool, bool) {
        let mut found = Vec::new();
        self.link(id, workflow.step(id), &mut found);
        self.dependencies.replace_group(id.index(), &found);
        let (order, adrift) = (std::mem::take(&mut self.order), std::mem::take(&mut self.adrift));
        self.arrange(workflow);
        (order == self.order, adrift == self.adrift)
    }

    fn arrange(&mut self, workflow: &Workflow) {
        let count = self.broken.len();
        (self.order, self.ranks, self.scope_starts) = (Vec::with_capacity(count), vec![UNRANKED; count], vec![0]);
        (self.awaited, self.adrift, self.cycles) = (vec![false; count], self.broken.clone(), Vec::new());
        self.dependencies.all().iter().for_each(|dependency| self.awaited[dependency.index()] = true);
        for &(one, other) in
            self.duplicates.iter().filter(|(one, _)| !workflow.scope(workflow.step(*one).scope).ordered)
        {
            (self.adrift[one.index()], self.adrift[other.index()]) = (true, true);
        }
        if !self.rank(workflow) {
            let (cycles, members) = super::cycles::find(count, &self.dependencies);
            self.cycles = cycles;
            members.into_iter().for_each(|step| self.adrift[step.index()] = true);
        }
        self.spread_doubt(workflow);
    }

    fn register_ids(&mut self, workflow: &Workflow) {
        for (id, step) in workflow.steps() {
            self.intended_names.extend(&step.intended_names);
            let Some(named) = step.id else { continue };
            let scope = if workflow.dialect.global_ids { ScopeId::TOP } else { step.scope };
            let first = *self.by_id.entry((scope, named.name)).or_insert(id);
            // Drawn edges name steps across all scopes.
            let first = if workflow.dialect.is_drawn {
                *self.by_id.entry((EVERYWHERE, named.name)).or_insert(id)
            } else {
                first
            };
            if first != id {
                self.duplicates.push((id, first));
            }
        }
    }

    fn link(&mut self, id: StepId, step: &Step, found: &mut Vec<StepId>) {
        found.clear();
        for named in &step.waits_for {
            if let Some(dependency) = self.find(step.scope, named.name).filter(|&dependency| dependency != id) {
                found.push(dependency);
            }
        }
        self.broken[id.index()] = found.len() < step.waits_for.len() || step.traits.contains(Traits::WIRING_DAMAGED);
        if found.len() > 1 {
            if !found.is_sorted() {
                found.sort_by_key(|&step| step);
            }
            found.dedup();
        }
    }

    /// Keeps the document's order wherever it can. Says whether there was no cycle.
    fn rank(&mut self, workflow: &Workflow) -> bool {
        let mut acyclic = true;
        let mut way: Vec<(StepId, usize)> = Vec::new();
        for scope in &workflow.model.scopes {
            for &start in &scope.steps {
                if self.ranks[start.index()] != UNRANKED {
                    continue;
                }
                let ready = self
                    .dependencies
                    .get(start.index())
                    .iter()
                    .take_while(|other| self.ranks[other.index()] < ON_THE_WAY);
                way.push((start, ready.count()));
                while let Some((step, visited)) = way.pop() {
                    let Some(&next) = self.dependencies.get(step.index()).get(visited) else {
                        self.ranks[step.index()] = self.order.len() as u32;
                        self.order.push(step);
                        continue;
                    };
                    self.ranks[step.index()] = ON_THE_WAY;
                    way.push((step, visited + 1));
                    match self.ranks[next.index()] {
                        UNRANKED => way.push((next, 0)),
                        rank => acyclic &= rank != ON_THE_WAY,
                    }
                }
            }
            self.scope_starts.push(self.order.len() as u32);
        }
        acyclic
    }

    fn spread_doubt(&mut self, workflow: &Workflow) {
        self.stray_targets = false;
        for (id, step) in workflow.steps().filter(|(_, step)| step.gate.is_some()) {
            for target in step.arms().iter().map(|arm| arm.target).chain(step.handler()) {
                let target = self.find(step.scope, target.name);
                if !target.is_some_and(|to| self.waits_for(to, id)) {
                    self.stray_targets = true;
                    target.inspect(|target| self.adrift[target.index()] = true);
                }
            }
        }
        if self.adrift.contains(&true) {
            for &step in &self.order {
                let mut sources = self.dependencies.get(step.index()).iter().copied().chain(workflow.container(step));
                self.adrift[step.index()] |= sources.any(|source| self.adrift[source.index()]);
            }
        }
    }

    #[inline]
    pub fn find(&self, scope: ScopeId, name: Name) -> Option<StepId> {
        self.by_id.get(&(scope, name)).copied()
    }

    #[inline]
    pub fn dependencies(&self, step: StepId) -> &[StepId] {
        self.dependencies.get(step.index())
    }

    #[inline]
    pub fn waits_for(&self, step: StepId, dependency: StepId) -> bool {
        self.dependencies(step).binary_search(&dependency).is_ok()
    }

    /// Some route or handler names a step that does not exist, or does not wait for it.
    pub fn has_stray_targets(&self) -> bool {
        self.stray_targets
    }

    pub fn is_awaited(&self, step: StepId) -> bool {
        self.awaited[step.index()]
    }

    /// A fault in the wiring, here or upstream, leaves open what the step was meant to wait for.
    pub fn is_adrift(&self, step: StepId) -> bool {
        self.adrift[step.index()]
    }

    /// A step that could not be read was probably meant to have this name.
    pub fn was_intended(&self, name: Name) -> bool {
        self.intended_names.contains(&name)
    }

    #[inline]
    pub fn rank_of(&self, step: StepId) -> u32 {
        self.ranks[step.index()]
    }

    pub fn at_rank(&self, rank: u32) -> StepId {
        self.order[rank as usize]
    }

    pub fn ranks_of(&self, scope: ScopeId) -> Range<u32> {
        self.scope_starts[scope.0 as usize]..self.scope_starts[scope.0 as usize + 1]
    }

    pub fn order(&self) -> &[StepId] {
        &self.order
    }
}
